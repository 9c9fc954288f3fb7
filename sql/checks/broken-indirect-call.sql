-- id: broken-indirect-call
-- severity: error
-- means: A call through a variable, as from ОбщийМодуль("X"), does not fit its target. The Designer does not check
--   such calls.
-- fix: Correct the name or the arguments, restore the method, or mark it Экспорт.
-- means-ru: Вызов через переменную, например полученную из ОбщийМодуль("X"), не соответствует вызываемому методу.
--   Конфигуратор такие вызовы не проверяет.
-- fix-ru: Исправьте имя или аргументы, верните метод или пометьте его словом Экспорт.
SELECT c.rel_path, c.line, m.object, c.caller AS method,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name, c.wanted_module, t.required_count, t.param_count, c.arg_count))
           AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id LEFT JOIN methods t ON t.id = c.callee_id
WHERE c.fault IN ('missing_method', 'not_exported', 'too_few_arguments', 'too_many_arguments', 'procedure_as_value')
  AND +c.kind = 'inferred'
  -- A module that the method gets only if an absent subsystem exists: the variable is empty, and is tested later.
  AND NOT (c.fault = 'missing_method' AND c.is_guarded IS 0 AND EXISTS (
      SELECT 1 FROM metadata_references test CROSS JOIN metadata_references got ON got.method_id = test.method_id
      WHERE test.method_id = c.caller_id AND +test.is_missing AND +test.target GLOB 'Subsystem.*'
        AND +got.target = 'CommonModule.' || c.wanted_module AND +got.line BETWEEN test.line AND test.line + 2));
