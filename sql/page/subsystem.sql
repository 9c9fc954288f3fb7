/*
description = "The objects with code that a subsystem lists, or with the name '-', those that none lists."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
*/

-- @table objects limit=300
WITH sized AS (
    SELECT object, sum(lines) AS lines FROM modules
    WHERE object IN (SELECT object FROM subsystem_content WHERE subsystem = :name) GROUP BY object
    UNION ALL
    SELECT object, sum(lines) FROM modules m
    WHERE :name = '-' AND object IS NOT NULL AND NOT EXISTS (SELECT 1 FROM subsystem_content WHERE object = m.object)
    GROUP BY object
)
SELECT object, lines, (SELECT max(synonym) FROM metadata WHERE full_name = sized.object) AS synonym
FROM sized WHERE lines > 0 ORDER BY lines DESC, object;
