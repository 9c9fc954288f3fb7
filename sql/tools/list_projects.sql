/*
description = "List the indexed projects and whether each is fresh. Call it first, for the names that `project` takes."
profile = "scout"
position = 18
manages = "list"
*/

-- These are asked of each project.
-- @fields
SELECT (SELECT group_concat(name || coalesce(' ' || version, ''), ', ') FROM roots) AS roots,
       (SELECT value FROM index_meta WHERE key = 'built_at') AS built_at,
       (SELECT row_count FROM describe_tables WHERE name = 'modules') AS modules,
       (SELECT row_count FROM describe_tables WHERE name = 'methods') AS methods;
