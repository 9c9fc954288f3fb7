-- id: missing-object
-- severity: error
-- means: Code names a metadata object or a field that does not exist, as in Справочники.X or
--   Метаданные.Справочники.X.
-- fix: Correct the name, restore the object, or test that its subsystem exists first.
SELECT rel_path, line, referrer AS object, method, target, target || ' does not exist' AS message
FROM metadata_references
WHERE is_missing = 1 AND is_certain AND +kind = 'code'
  AND NOT (target LIKE '%.%.EnumValue.%' OR target LIKE '%.%.Predefined.%' OR target LIKE '%.%.Form.%' OR target LIKE '%.%.Template.%')
  AND substr(target, 1, instr(target, '.') - 1) NOT IN ('CommonForm', 'CommonTemplate', 'Role', 'FunctionalOption', 'SessionParameter');
