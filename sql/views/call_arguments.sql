/* One row for each argument of a call, cut from the module's text on demand. `text` is NULL where one is skipped. */
SELECT c.id AS call_id, a.position, a.text, c.root, c.rel_path, c.line
FROM calls c CROSS JOIN split_arguments(c.args_text) a
