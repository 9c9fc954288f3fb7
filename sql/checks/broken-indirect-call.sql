-- id: broken-indirect-call
-- severity: error
-- means: A call through a variable, as from ОбщийМодуль("X"), does not fit its target. The Designer does not check
--   such calls.
-- fix: Correct the name or the arguments, restore the method, or mark it Экспорт.
SELECT c.rel_path, c.line, m.object, c.caller AS method,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) AS target,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) || CASE c.fault
           WHEN 'missing_method' THEN ' does not exist'
           WHEN 'not_exported' THEN ' is not exported'
           WHEN 'too_few_arguments' THEN ' needs ' || t.required_count || ' arguments, and gets ' || c.arg_count
           WHEN 'too_many_arguments' THEN ' takes at most ' || t.param_count || ' arguments, and gets ' || c.arg_count
           ELSE ' is a procedure, and has no value' END AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id LEFT JOIN methods t ON t.id = c.callee_id
WHERE c.fault IN ('missing_method', 'not_exported', 'too_few_arguments', 'too_many_arguments', 'procedure_as_value')
  AND +c.kind = 'inferred';
