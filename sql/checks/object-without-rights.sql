-- id: object-without-rights
-- severity: warning
-- standard: 689
-- means: No role but those with full rights grants anything on the object, so ordinary users cannot use it.
-- fix: Grant it in a role. If only privileged code uses it, accept the finding in the baseline.
-- means-ru: Права на объект есть только у ролей с полными правами, поэтому обычным пользователям он недоступен.
-- fix-ru: Выдайте права в какой-нибудь роли. Если объект нужен только привилегированному коду, примите замечание в
--   базовой линии.
WITH full_rights(role) AS (
    SELECT full_name FROM metadata_properties WHERE property = 'SetForNewObjects' AND value = 'true'
    UNION
    SELECT role FROM role_rights WHERE right_name = 'Administration' AND granted
)
SELECT m.rel_path, m.line, m.full_name AS object, 'Only roles with full rights grant ' || m.full_name AS message
FROM metadata m
WHERE m.kind IN ('Catalog', 'Document', 'DocumentJournal', 'Report', 'DataProcessor', 'InformationRegister', 'AccumulationRegister',
                 'AccountingRegister', 'CalculationRegister', 'ChartOfAccounts', 'ChartOfCalculationTypes',
                 'ChartOfCharacteristicTypes', 'BusinessProcess', 'Task')
  AND +m.belonging = 'own' AND m.name NOT LIKE 'Удалить%' AND m.name NOT LIKE 'Delete%'
  AND NOT EXISTS (SELECT 1 FROM role_rights r WHERE r.object = m.full_name AND r.granted AND +r.role NOT IN full_rights)
  -- The rights in a binary file are not read. Its roles may grant anything in it and in its base.
  AND NOT EXISTS (SELECT 1 FROM coverage c JOIN roots r ON r.name = c.root
                  WHERE c.subject = 'rights' AND c.issue = 'not_decoded' AND m.root IN (r.name, r.base))
  AND EXISTS (SELECT 1 FROM metadata WHERE kind = 'Role' AND +full_name NOT IN full_rights);
