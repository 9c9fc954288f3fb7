-- id: missing-idle-handler
-- severity: error
-- means: ПодключитьОбработчикОжидания names a procedure that neither the form nor a global module has.
-- fix: Correct the name in the string, or add the procedure.
-- means-ru: В ПодключитьОбработчикОжидания названа процедура, которой нет ни в форме, ни в глобальном модуле.
-- fix-ru: Исправьте имя в строке или добавьте процедуру.
SELECT c.rel_path, c.line, m.object, c.caller AS method, c.callee_name AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name, c.wanted_module)) || ' It is named as an idle handler.' AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.fault IN ('missing_method', 'not_exported') AND +c.kind = 'callback' AND +c.reason = 'an idle handler';
