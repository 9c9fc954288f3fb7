-- id: missing-value
-- severity: error
-- means: Code or a query names an enum value or a predefined item that does not exist.
-- fix: Correct the name, or restore the value.
-- means-ru: Код или запрос называет значение перечисления или предопределённый элемент, которых нет.
-- fix-ru: Исправьте имя или верните значение.
SELECT rel_path, line, referrer AS object, method, target,
       (SELECT message FROM fault_message('missing_object', target)) AS message
FROM missing_references
WHERE +kind IN ('code', 'query', 'report_schema', 'row_restriction') AND category = 'value';
