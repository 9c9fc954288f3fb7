-- id: wrong-context
-- severity: error
-- standard: 469
-- means: Client code calls what only the server has, or the reverse. A module's flags, a directive or an #Если
--   decides that.
-- fix: Restore the module's flag (ServerCall, Client or Server), or make the call from where the method is compiled.
-- means-ru: Клиентский код вызывает то, что есть только на сервере, или наоборот. Это определяют флаги модуля,
--   директива или #Если.
-- fix-ru: Верните флаг модуля («Вызов сервера», «Клиент» или «Сервер») или вызывайте метод оттуда, где он
--   компилируется.
SELECT c.rel_path, c.line, m.object, c.caller AS method, coalesce(c.callee, c.callee_name) AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name)) AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.fault IN ('not_on_client', 'not_on_server', 'needs_form_context');
