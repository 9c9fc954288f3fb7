/*
description = "The roots, the main counts, and each subsystem's own lines of code."
profile = "all"
position = 0
budget = 4000000
*/

-- @table roots
SELECT name, version, vendor FROM roots ORDER BY kind, rel_path;

-- @fields
SELECT (SELECT value FROM index_meta WHERE key = 'built_at') AS built_at,
       (SELECT count(*) FROM metadata WHERE parent_id IS NULL AND kind != 'Configuration') AS objects,
       count(*) AS modules,
       coalesce(sum(lines), 0) AS lines,
       (SELECT row_count FROM describe_tables WHERE name = 'methods') AS methods,
       (SELECT row_count FROM describe_tables WHERE name = 'calls') AS calls,
       (SELECT row_count FROM describe_tables WHERE name = 'coverage') AS gaps,
       sum(lines) FILTER (WHERE NOT EXISTS (SELECT 1 FROM subsystem_content WHERE object = m.object)) AS outside_lines
FROM modules m;

-- An extension may repeat a subsystem, and list an object again.
-- @table subsystems limit=20000
SELECT s.full_name AS name, coalesce(max(s.synonym), s.name) AS title,
       (SELECT coalesce(sum(lines), 0) FROM modules
        WHERE object IN (SELECT object FROM subsystem_content WHERE subsystem = s.full_name)) AS lines
FROM metadata s WHERE kind = 'Subsystem' GROUP BY s.full_name;
