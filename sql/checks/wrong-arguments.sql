-- id: wrong-arguments
-- severity: error
-- means: A call passes too few or too many arguments, or uses a procedure as a value. It fails when the line runs.
-- fix: Match the call to the method's signature, or give a new parameter a default.
SELECT c.rel_path, c.line, m.object, c.caller AS method, c.callee AS target,
       c.callee || CASE c.fault
           WHEN 'too_few_arguments' THEN ' needs ' || t.required_count || ' arguments, and gets ' || c.arg_count
           WHEN 'too_many_arguments' THEN ' takes at most ' || t.param_count || ' arguments, and gets ' || c.arg_count
           ELSE ' is a procedure, and has no value' END AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id CROSS JOIN methods t ON t.id = c.callee_id
WHERE c.fault IN ('too_few_arguments', 'too_many_arguments', 'procedure_as_value') AND +c.kind = 'direct';
