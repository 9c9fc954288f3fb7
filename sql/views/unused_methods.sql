/* Methods that nothing calls and the platform does not enter, the public API aside. Calls by a computed name are not seen, and `possible_call_count` counts calls of this name on values of unknown type. */
SELECT m.full_name, m.object, m.api, m.end_line - m.line + 1 AS lines, m.possible_call_count, m.root, m.rel_path, m.line
FROM methods m
WHERE m.api <> 'public'
  AND NOT EXISTS (SELECT 1 FROM calls c WHERE c.callee_id = m.id AND c.caller_id IS NOT m.id)
  AND NOT EXISTS (SELECT 1 FROM entry_points e WHERE e.method_id = m.id)
