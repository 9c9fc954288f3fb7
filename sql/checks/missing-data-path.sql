-- id: missing-data-path
-- severity: error
-- means: A form's data path, or the query of its dynamic list, names something that does not exist.
-- fix: Restore the attribute, or remove what shows it from the form.
SELECT rel_path, line, referrer AS object, target, 'The form uses ' || target || ', which does not exist' AS message
FROM missing_references
WHERE +kind = 'form';
