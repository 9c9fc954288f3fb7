-- id: missing-named-object
-- severity: error
-- means: Code names a form, template, role, functional option or session parameter that does not exist.
-- fix: Correct the name, or restore the object.
SELECT rel_path, line, referrer AS object, method, target, target || ' does not exist' AS message
FROM missing_references
WHERE +kind = 'code' AND category = 'named' AND NOT is_optional;
