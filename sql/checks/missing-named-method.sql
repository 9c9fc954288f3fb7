-- id: missing-named-method
-- severity: error
-- means: A string names a method to run as a background job or an update handler, and it is missing, or not exported.
-- fix: Correct the string, restore the method, or mark it Экспорт.
-- means-ru: В строке назван метод для фонового задания или обработчика обновления, но его нет или он не экспортирован.
-- fix-ru: Исправьте строку, верните метод или пометьте его словом Экспорт.
SELECT c.rel_path, c.line, m.object, c.caller AS method,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name, c.wanted_module)) || ' It is named as ' || c.reason || '.' AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.fault IN ('missing_method', 'not_exported') AND +c.kind = 'by_name';
