-- id: query-in-loop
-- severity: warning
-- standard: 436
-- peers: CreateQueryInCycle, query-in-loop
-- means: A loop runs a query, itself or through one or two calls. What costly-call-in-loop reports is left out, and so
--   are modules that reuse their results.
-- fix: Fetch the data of all turns with one query before the loop. If the loop works in portions, suppress this with
--   that reason.
-- means-ru: В цикле выполняется запрос — непосредственно или через один-два вызова. Случаи, о которых сообщает
--   costly-call-in-loop, и модули с повторным использованием значений не учитываются.
-- fix-ru: Получите данные для всех итераций одним запросом до цикла. Если цикл обрабатывает данные порциями, подавите
--   замечание с этой причиной.
WITH cached(module_id) AS (
    SELECT m.id FROM common_modules c CROSS JOIN modules m ON m.owner = c.full_name WHERE c.return_values_reuse != 'DontUse'
), querying(id) AS (
    SELECT DISTINCT +caller_id FROM calls WHERE effect = 'query' AND +module_id NOT IN cached
), reaching(id) AS (
    SELECT id FROM querying
    UNION
    SELECT c.caller_id FROM querying q CROSS JOIN calls c ON c.callee_id = q.id
    WHERE +c.kind IN ('direct', 'inferred') AND +c.module_id NOT IN cached
), costly(id) AS (
    SELECT m.id FROM querying q CROSS JOIN methods m ON m.id = q.id WHERE +m.type = 'function'
    UNION
    SELECT m.id FROM querying q CROSS JOIN methods f ON f.id = q.id CROSS JOIN calls c ON c.callee_id = q.id
    CROSS JOIN methods m ON m.id = c.caller_id
    WHERE +f.type = 'function' AND c.result_used AND +c.resolution = 'local' AND +m.type = 'function' AND m.is_export
)
SELECT rel_path, line, caller AS method, coalesce(receiver || '.', '') || callee_name AS target, 'A query runs on each turn of a loop' AS message
FROM calls WHERE effect = 'query' AND +loop_depth > 0
UNION ALL
SELECT c.rel_path, c.line, c.caller, c.callee,
       c.callee || ' is called in a loop, and ' || iif(n.id IN querying, 'runs a query', 'calls a method that runs a query')
FROM reaching n CROSS JOIN calls c ON c.callee_id = n.id
WHERE n.id NOT IN costly AND +c.loop_depth > 0 AND +c.kind IN ('direct', 'inferred') AND c.effect IS NOT 'server_call';
/* Example:
Процедура Пересчитать(Сорта) Экспорт
    Для Каждого Сорт Из Сорта Цикл
        Отметить(Сорт);
      //^^^^^^^^ query-in-loop
    КонецЦикла;
    Отметить(Сорта);
КонецПроцедуры

Процедура Отметить(Сорт)
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка ИЗ Справочник.Сорта КАК Т");
    Пока Сорт Цикл
        Сорт = Запрос.Выполнить().Пустой();
             //^^^^^^ query-in-loop
    КонецЦикла;
КонецПроцедуры
*/
