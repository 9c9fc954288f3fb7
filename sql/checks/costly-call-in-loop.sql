-- id: costly-call-in-loop
-- severity: warning
-- standard: 436
-- peers: CreateQueryInCycle, query-in-loop
-- means: A loop calls the server, or a function that runs a query, itself or one call down. Each turn is a round
--   trip.
-- fix: Fetch everything once before the loop, or move the loop to the server.
-- means-ru: В цикле вызывается сервер или функция, которая выполняет запрос сама либо через один вызов. Каждая итерация
--   — отдельное обращение.
-- fix-ru: Получите все данные один раз до цикла или перенесите цикл на сервер.
WITH cached(module_id) AS (
    SELECT m.id FROM common_modules c CROSS JOIN modules m ON m.owner = c.full_name WHERE c.return_values_reuse != 'DontUse'
), querying(id) AS (
    SELECT DISTINCT +c.caller_id FROM calls c CROSS JOIN methods m ON m.id = c.caller_id
    WHERE c.effect = 'query' AND +m.type = 'function' AND +c.module_id NOT IN cached
), hiding(id) AS (
    SELECT id FROM querying
    UNION
    SELECT m.id FROM querying q CROSS JOIN calls c ON c.callee_id = q.id CROSS JOIN methods m ON m.id = c.caller_id
    WHERE c.result_used AND +c.resolution = 'local' AND +m.type = 'function' AND m.is_export
)
SELECT c.rel_path, c.line, c.caller AS method, c.callee AS target, c.callee || ' runs a query, and is called in a loop' AS message
FROM hiding h CROSS JOIN calls c ON c.callee_id = h.id
WHERE +c.loop_depth > 0 AND +c.kind IN ('direct', 'inferred') AND c.effect IS NOT 'server_call'
UNION ALL
SELECT c.rel_path, c.line, c.caller, c.callee, c.callee || ' is a server call in a loop'
FROM calls c CROSS JOIN methods t ON t.id = c.callee_id
WHERE c.effect = 'server_call' AND +c.loop_depth > 0 AND +t.module_id NOT IN cached;
