-- id: missing-data-path
-- severity: error
-- means: A form's data path, a button or the query of a dynamic list names something that does not exist, or Designer
--   has marked the path with ~ as unresolved.
-- fix: Restore the attribute or command, or remove what shows it from the form.
SELECT rel_path, line, referrer AS object, target, 'The form uses ' || target || ', which does not exist' AS message
FROM missing_references
WHERE +kind = 'form';
