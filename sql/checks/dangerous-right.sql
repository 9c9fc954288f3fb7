-- id: dangerous-right
-- severity: warning
-- standard: 488
-- peers: SetPermissionsForNewObjects, right-interactive-delete, right-administration
-- means: An ordinary role may administer the infobase, delete objects with no check of references, or gets rights on
--   every new object. A role is ordinary unless its name says that it is for full access or for administrators.
-- fix: Take the right away, and leave it to ПолныеПрава and АдминистраторСистемы.
-- means-ru: Обычная роль даёт право администрирования, интерактивного удаления без контроля ссылок или получает права
--   на все новые объекты. Обычной считается роль, имя которой не говорит о полных правах или администрировании.
-- fix-ru: Снимите право и оставьте его ролям ПолныеПрава и АдминистраторСистемы.
WITH ordinary(role) AS (
    SELECT full_name FROM metadata
    WHERE kind = 'Role' AND NOT EXISTS (
        SELECT 1 FROM json_each('["ПолныеПрава", "Админ", "ОбновлениеКонфигурации", "UpdateDatabase", "FullAccess", "FullRights", "Admin"]') WHERE name LIKE '%' || value || '%')
)
SELECT r.rel_path, min(r.line) AS line, r.role AS object, r.right_name AS target,
       r.role || ' grants ' || r.right_name || ' on ' || r.object || iif(count(*) > 1, ' and ' || (count(*) - 1) || ' more', '') AS message
FROM ordinary o CROSS JOIN role_rights r ON r.role = o.role
WHERE +r.granted AND +r.right_name IN ('Administration', 'DataAdministration', 'ConfigurationExtensionsAdministration',
                                     'UpdateDataBaseConfiguration', 'InteractiveDelete')
GROUP BY +r.rel_path, +r.right_name
UNION ALL
SELECT rel_path, line, full_name, 'SetForNewObjects', full_name || ' gets all rights on every new object'
FROM metadata_properties WHERE property = 'SetForNewObjects' AND +value = 'true' AND +full_name IN ordinary;
