-- id: broken-interceptor
-- severity: error
-- means: An extension intercepts a method that is gone, that has other parameters or Знач marks, or whose text it
--   copied before a change.
-- fix: Bring the interceptor in line with the base's method; for &ИзменениеИКонтроль, copy its text again.
-- means-ru: Расширение перехватывает метод, которого больше нет, у которого другие параметры или текст которого
--   изменился после копирования.
-- fix-ru: Приведите перехватчик в соответствие с методом основной конфигурации; для &ИзменениеИКонтроль скопируйте
--   текст заново.
WITH judged AS (
    SELECT o.rel_path, o.line, o.object, o.ext_method AS method, o.target_method AS target, CASE
        WHEN o.target_id IS NULL THEN iif(
            -- The platform's events of an object can be intercepted whether or not the base handles them.
            m.module_type NOT IN ('CommonModule', 'FormModule') AND EXISTS (
                SELECT 1 FROM json_each('["При", "Перед", "Обработка", "УстановкаПараметров", "On", "Before", "Posting", "UndoPosting", "Filling", "%Processing", "SessionParameters"]')
                WHERE o.target_method LIKE m.name || '.' || value || '%')
            OR EXISTS (SELECT 1 FROM coverage WHERE subject = o.target_method AND +issue = 'unresolved_reference'),
            NULL, ' is not in the base configuration')
        WHEN e.param_count != b.param_count THEN ' has ' || b.param_count || ' parameters, and its interceptor ' || e.param_count
        WHEN e.type != b.type THEN ' is a ' || b.type || ', and its interceptor a ' || e.type
        WHEN o.is_stale THEN ' has changed since its text was copied here'
        ELSE (SELECT iif(p.by_value, ' takes ' || p.name || ' with Знач, and its interceptor without',
                                     ' takes ' || p.name || ' without Знач, and its interceptor with it')
              FROM parameters p CROSS JOIN parameters q ON q.method_id = e.id AND +q.position = p.position
              WHERE p.method_id = b.id AND +p.by_value != +q.by_value LIMIT 1)
    END AS problem
    FROM extension_overrides o CROSS JOIN roots r ON r.name = o.extension
    CROSS JOIN methods e ON e.id = o.ext_id CROSS JOIN modules m ON m.id = e.module_id LEFT JOIN methods b ON b.id = o.target_id
    WHERE o.event IS NULL AND r.base NOT NULL
)
SELECT rel_path, line, object, method, target, target || problem AS message FROM judged WHERE problem NOT NULL;
