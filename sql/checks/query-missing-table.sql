-- id: query-missing-table
-- severity: error
-- peers: QueryToMissingMetadata
-- means: A query reads a table that does not exist.
-- fix: Correct the table's name, or restore the object.
-- means-ru: Запрос читает несуществующую таблицу.
-- fix-ru: Исправьте имя таблицы или верните объект.
SELECT rel_path, line, referrer AS object, method, target,
       (SELECT message FROM fault_message('missing_object', target)) AS message
FROM missing_references
WHERE +kind IN ('query', 'report_schema', 'row_restriction') AND category IN ('object', 'tabular_section') AND NOT is_optional;
