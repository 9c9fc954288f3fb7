/*
description = "List the SQL tables and functions, or one table's columns. Call it before writing `sql`."
profile = "scout"
position = 14

[parameters]
table = { type = "string", description = "A table, view or function; all of them if left out" }
*/

-- @table tables if=!table limit=200
SELECT name, row_count AS rows FROM describe_tables WHERE kind = 'table';

-- @fields if=!table
SELECT (SELECT group_concat(name || '(' || arguments_text || ')', '; ') FROM describe_tables WHERE kind = 'function')
           AS functions,
       (SELECT group_concat(name, ', ') FROM sqlite_master WHERE type = 'view') AS views,
       'Every fact has root, rel_path and, where it can, line. Pass `table` for columns and their meaning.' AS hint;

-- @table examples if=!table
SELECT column1 AS query FROM (VALUES
    ('SELECT caller, rel_path, line FROM calls WHERE callee = ''ОбщегоНазначения.ЗначениеРеквизитаОбъекта'''),
    ('SELECT full_name, complexity FROM methods ORDER BY complexity DESC LIMIT 20'),
    ('SELECT full_name, synonym FROM metadata WHERE kind = ''Document'' AND name LIKE ''%заказ%'''),
    ('SELECT issue, count(*) FROM coverage GROUP BY issue'));

-- @refuse if=table
SELECT 'There is no table, view or function `' || :table || '`. There are: '
       || (SELECT group_concat(name, ', ') FROM sqlite_master)
WHERE NOT EXISTS (SELECT 1 FROM sqlite_master WHERE name = :table COLLATE NOCASE);

-- @fields if=table
SELECT name, kind, row_count AS rows, arguments_text AS arguments, description, example
FROM describe_tables WHERE name = :table
UNION ALL
SELECT name, 'view', NULL, NULL,
       trim(substr(sql, instr(sql, '/' || '*') + 2, instr(sql, '*' || '/') - instr(sql, '/' || '*') - 2)),
       'SELECT * FROM ' || name || ' LIMIT 5'
FROM sqlite_master WHERE type = 'view' AND name = :table COLLATE NOCASE;

-- @table columns if=table limit=200
SELECT name, trim(type || iif(is_hidden, ' HIDDEN', '')) AS type, description FROM describe_columns(:table)
UNION ALL
SELECT name, type, NULL FROM pragma_table_info(:table) WHERE NOT EXISTS (SELECT 1 FROM describe_columns(:table));
