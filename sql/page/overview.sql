/*
description = "The roots, the main counts, and the size of each subsystem."
profile = "all"
position = 0
budget = 4000000
*/

-- @table roots limit=10000
SELECT name, version, vendor, kind, base, rel_path FROM roots ORDER BY kind, rel_path;

-- @fields
SELECT (SELECT value FROM index_meta WHERE key = 'built_at') AS built_at,
       (SELECT count(*) FROM metadata WHERE parent_id IS NULL AND kind != 'Configuration' AND belonging = 'own') AS objects,
       count(*) AS modules,
       coalesce(sum(lines), 0) AS lines,
       (SELECT row_count FROM describe_tables WHERE name = 'methods') AS methods,
       (SELECT row_count FROM describe_tables WHERE name = 'calls') AS calls,
       (SELECT row_count FROM describe_tables WHERE name = 'coverage') AS gaps,
       (SELECT count(DISTINCT full_name) FROM metadata o WHERE parent_id IS NULL AND kind != 'Subsystem'
        AND NOT EXISTS (SELECT 1 FROM subsystem_content WHERE object = o.full_name)) AS outside_objects,
       sum(lines) FILTER (WHERE NOT EXISTS (SELECT 1 FROM subsystem_content WHERE object = m.object)) AS outside_lines
FROM modules m;

-- Several configurations in one index may each have a subsystem of one name.
-- @table subsystems limit=100000
SELECT subsystem AS name, max(synonym) AS title, sum(lines) AS lines, sum(object_count) AS objects, max(parent) AS parent
FROM subsystem_sizes GROUP BY subsystem;
