-- id: missing-named-object
-- severity: error
-- means: Code names a form, template, role, functional option or session parameter that does not exist.
-- fix: Correct the name, or restore the object.
SELECT rel_path, line, referrer AS object, method, target, target || ' does not exist' AS message
FROM metadata_references
WHERE is_missing = 1 AND is_certain AND +kind = 'code'
  AND (+target LIKE '%.%.Form.%' OR +target LIKE '%.%.Template.%'
       OR substr(target, 1, instr(target, '.') - 1) IN ('CommonForm', 'CommonTemplate', 'Role', 'FunctionalOption', 'SessionParameter'));
