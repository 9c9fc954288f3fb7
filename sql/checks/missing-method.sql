-- id: missing-method
-- severity: error
-- means: A call names a method that its module lacks, or does not export. It fails when the line runs.
-- fix: Correct the name, restore the method, or mark it Экспорт.
SELECT c.rel_path, c.line, m.object, c.caller AS method,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name) AS target,
       coalesce(c.callee, coalesce(c.wanted_module || '.', '') || c.callee_name)
       || iif(c.fault = 'not_exported', ' is not exported', ' does not exist') AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.fault IN ('missing_method', 'not_exported') AND +c.kind = 'direct';
