/*
description = "The objects of a subsystem and of those nested in it, or with the name '-', those that no subsystem lists."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
*/

-- @let
SELECT :name = '-' AS is_outside;

-- @table objects if=!is_outside
SELECT object, lines, (SELECT max(synonym) FROM metadata WHERE full_name = o.object) AS synonym, is_own,
       (SELECT root FROM metadata WHERE full_name = o.object AND +belonging = 'own') AS root
FROM subsystem_objects o WHERE subsystem = :name ORDER BY lines DESC, object;

-- @table objects if=is_outside
SELECT full_name AS object, (SELECT coalesce(sum(lines), 0) FROM modules WHERE object = m.full_name) AS lines, max(synonym) AS synonym,
       1 AS is_own, min(iif(belonging = 'own', root, NULL)) AS root
FROM metadata m
WHERE parent_id IS NULL AND kind != 'Subsystem' AND NOT EXISTS (SELECT 1 FROM subsystem_content WHERE object = m.full_name)
GROUP BY +full_name ORDER BY lines DESC, object;
