-- id: query-missing-field
-- severity: error
-- means: A query reads a field that its table does not have.
-- fix: Correct the field's name, or restore the attribute.
-- means-ru: Запрос читает поле, которого нет в таблице.
-- fix-ru: Исправьте имя поля или верните реквизит.
SELECT rel_path, line, referrer AS object, method, target,
       (SELECT message FROM fault_message('missing_object', target)) AS message
FROM missing_references
WHERE +kind IN ('query', 'report_schema', 'row_restriction') AND category = 'field';
