-- id: internal-api-call
-- severity: warning
-- standard: 644
-- means: Our code calls an export of the vendor's that is not in its public interface, and may change in any update.
-- fix: Call a method from the region ПрограммныйИнтерфейс instead.
-- means-ru: Наш код вызывает экспортный метод поставщика, не входящий в программный интерфейс. Он может измениться при
--   любом обновлении.
-- fix-ru: Вызовите метод из области ПрограммныйИнтерфейс.
-- Unless the project says what is ours, it is what no vendor supports.
WITH ours(object) AS (
    SELECT value FROM json_each(:ours)
    UNION
    SELECT full_name FROM metadata
    WHERE :ours IS NULL AND parent_id IS NULL AND +support IS NULL AND belonging = 'own'
      AND EXISTS (SELECT 1 FROM metadata WHERE support NOT NULL)
), our_modules(id) AS (
    SELECT m.id FROM ours o CROSS JOIN modules m ON m.object = o.object COLLATE bsl
    UNION
    SELECT m.id FROM roots r CROSS JOIN modules m ON m.root = r.name
    WHERE r.kind != 'configuration' AND r.base NOT NULL AND EXISTS (SELECT 1 FROM ours UNION ALL SELECT 1 FROM metadata WHERE support NOT NULL)
)
SELECT c.rel_path, c.line, c.caller AS method, t.full_name AS target, t.full_name || ' is internal to the vendor''s code' AS message
FROM our_modules m CROSS JOIN calls c ON c.module_id = m.id CROSS JOIN methods t ON t.id = c.callee_id
WHERE +c.resolution IN ('common_module', 'object_manager') AND c.confidence > 0.5 AND +t.api = 'internal'
  AND +t.module_id NOT IN our_modules AND +c.caller_id NOT IN (SELECT ext_id FROM extension_overrides WHERE annotation = 'ChangeAndValidate')
  -- A module with no public interface does not follow the convention.
  AND (t.region LIKE 'Служебн%' OR t.region IN ('Internal', 'Private'));
