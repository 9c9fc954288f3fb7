/*
description = "Every column of every table, function and view."
profile = "all"
position = 0
budget = 4000000
*/

-- @table columns limit=5000
SELECT t.name || coalesce('(' || t.arguments_text || ')', '') AS relation, t.description AS purpose, c.name, c.description
FROM describe_tables t, describe_columns(t.name) c WHERE c.name NOT GLOB 'arg_*' OR t.kind = 'table'
UNION ALL
SELECT v.name, NULL, c.name, NULL FROM sqlite_schema v, pragma_table_info(v.name) c WHERE v.type = 'view';
