-- id: missing-method
-- severity: error
-- standard: 467
-- peers: MissingCommonModuleMethod
-- means: A call names a method that its module lacks, or does not export. It fails when the line runs. A common module
--   that has no file of code is reported once.
-- fix: Correct the name, restore the method, or mark it Экспорт.
-- means-ru: Вызывается метод, которого в модуле нет или который не экспортирован. Строка завершится ошибкой. Об общем
--   модуле без файла с кодом сообщается один раз.
-- fix-ru: Исправьте имя, верните метод или пометьте его словом Экспорт.
WITH broken AS (
    SELECT c.rel_path, c.line, m.object, c.caller AS method, c.fault, c.callee_name, c.wanted_module,
           coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) AS target,
           coalesce(instr(c.wanted_module, '.') = 0 AND NOT EXISTS (SELECT 1 FROM modules WHERE name = c.wanted_module), 0) AS has_no_file
    FROM calls c CROSS JOIN modules m ON m.id = c.module_id
    WHERE c.fault IN ('missing_method', 'not_exported') AND +c.kind = 'direct'
)
SELECT rel_path, line, object, method, target, (SELECT message FROM fault_message(fault, callee_name, wanted_module)) AS message
FROM broken WHERE NOT has_no_file
UNION ALL
SELECT min(rel_path), line, object, method, wanted_module,
       'The dump has no code for the module ' || wanted_module || '. Calls that need it: ' || count(*)
FROM broken WHERE has_no_file GROUP BY wanted_module;
