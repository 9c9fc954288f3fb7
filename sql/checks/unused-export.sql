-- id: unused-export
-- severity: warning
-- standard: 456
-- peers: redundant-export-method
-- means: Nothing is seen to use an internal export of a common module: no call, string, handler or interceptor.
-- fix: Delete it. If it is called by a computed name or from outside, move it to ПрограммныйИнтерфейс.
-- means-ru: Не видно, чтобы служебный экспортный метод общего модуля использовался: нет ни вызова, ни строки с именем,
--   ни обработчика, ни перехвата.
-- fix-ru: Удалите его. Если он вызывается по вычисляемому имени или извне, перенесите его в ПрограммныйИнтерфейс.
WITH uncalled AS (
    SELECT t.name, t.full_name, t.object, t.rel_path, t.line
    FROM modules m CROSS JOIN methods t ON t.module_id = m.id
    WHERE m.module_type = 'CommonModule' AND +t.api = 'internal' AND NOT t.is_deprecated
      AND NOT EXISTS (SELECT 1 FROM calls WHERE callee_id = t.id)
      AND NOT EXISTS (SELECT 1 FROM entry_points WHERE method_id = t.id)
      AND NOT EXISTS (SELECT 1 FROM extension_overrides WHERE target_id = t.id)
), unreachable(name) AS (
    SELECT name FROM (SELECT DISTINCT name FROM uncalled LIMIT -1) u
    WHERE NOT EXISTS (SELECT 1 FROM calls WHERE callee_name = u.name AND +resolution IN ('platform_var', 'unknown'))
      -- Namesakes in several modules are usually an interface, called through a computed module.
      AND (SELECT count(DISTINCT +n.module_id) FROM methods n
           WHERE n.name = u.name AND n.is_export AND NOT EXISTS (SELECT 1 FROM calls WHERE callee_id = n.id)) = 1
)
SELECT rel_path, line, object, full_name AS method, 'Nothing uses ' || full_name AS message
FROM uncalled WHERE +name IN unreachable;
