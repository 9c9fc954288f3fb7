-- id: wrong-arguments
-- severity: error
-- standard: 640
-- peers: MissedRequiredParameter
-- means: A call passes too few or too many arguments, or uses a procedure as a value. It fails when the line runs.
-- fix: Match the call to the method's signature, or give a new parameter a default.
-- means-ru: В вызове слишком мало или слишком много аргументов либо процедура используется как значение. Строка
--   завершится ошибкой.
-- fix-ru: Приведите вызов в соответствие с заголовком метода или задайте новому параметру значение по умолчанию.
SELECT c.rel_path, c.line, m.object, c.caller AS method, c.callee AS target,
       (SELECT message FROM fault_message(c.fault, c.callee_name, c.wanted_module, t.required_count, t.param_count, c.arg_count))
           AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id CROSS JOIN methods t ON t.id = c.callee_id
WHERE c.fault IN ('too_few_arguments', 'too_many_arguments', 'procedure_as_value') AND +c.kind = 'direct';
