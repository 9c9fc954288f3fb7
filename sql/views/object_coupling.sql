/* The number of calls from the code of one top-level object to that of another. */
SELECT a.object AS source, b.object AS target, count(*) AS call_count, count(DISTINCT c.callee_id) AS method_count
FROM methods b CROSS JOIN calls c ON c.callee_id = b.id CROSS JOIN modules a ON a.id = c.module_id
WHERE c.module_id <> b.module_id AND a.object <> b.object
GROUP BY a.object, b.object
