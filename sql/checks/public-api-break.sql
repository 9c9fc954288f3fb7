-- id: public-api-break
-- severity: error
-- standard: 644
-- needs: base
-- means: A public method of the base index is gone, or no longer takes the calls that it took.
-- fix: Keep the old method as a deprecated wrapper, and give new parameters defaults.
-- means-ru: Метод программного интерфейса из базового индекса удалён или больше не принимает прежние вызовы.
-- fix-ru: Оставьте прежний метод как устаревшую обёртку, а новым параметрам задайте значения по умолчанию.
WITH compared AS (
    SELECT b.object, b.full_name, b.rel_path AS old_path, n.rel_path, n.line, CASE
        WHEN n.id IS NULL THEN iif(b.is_deprecated, ' was removed', ' was removed, and had not been deprecated')
        WHEN NOT n.is_export THEN ' is no longer exported'
        WHEN n.param_count < b.param_count THEN ' took ' || b.param_count || ' parameters, and now takes ' || n.param_count
        WHEN n.required_count > b.required_count THEN ' needed ' || b.required_count || ' arguments, and now needs ' || n.required_count
        WHEN b.type = 'function' AND n.type = 'procedure' THEN ' no longer returns a value'
    END AS problem
    FROM base.methods b LEFT JOIN main.methods n ON n.full_name = b.full_name
    WHERE b.api = 'public'
)
SELECT coalesce(rel_path, old_path) AS rel_path, line, object, full_name AS method, full_name AS target, full_name || problem AS message
FROM compared GROUP BY full_name HAVING count(problem) = count(*);
