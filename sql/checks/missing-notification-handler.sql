-- id: missing-notification-handler
-- severity: error
-- means: The handler that an ОписаниеОповещения or УстановитьДействие names is missing, or not exported. Nothing
--   fails until it is due.
-- fix: Correct the name in the string, or add the handler; that of an ОписаниеОповещения must be marked Экспорт.
-- means-ru: Обработчика, названного в ОписаниеОповещения или УстановитьДействие, нет или он не экспортирован. Ошибка
--   проявится только в момент его вызова.
-- fix-ru: Исправьте имя в строке или добавьте обработчик; для ОписаниеОповещения он должен быть экспортным.
SELECT c.rel_path, c.line, m.object, c.caller AS method, c.callee_name AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name, c.wanted_module)) || ' It is named as a handler.' AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.fault IN ('missing_method', 'not_exported') AND +c.kind = 'callback' AND c.reason != 'an idle handler';
