-- id: query-missing-field
-- severity: error
-- means: A query reads a field that its table does not have.
-- fix: Correct the field's name, or restore the attribute.
SELECT rel_path, line, referrer AS object, method, target, 'The query reads ' || target || ', which does not exist' AS message
FROM metadata_references
WHERE is_missing = 1 AND is_certain AND +kind IN ('query', 'report_schema', 'row_restriction')
  AND +target LIKE '%.%.%' AND NOT (target LIKE '%.TabularSection.%' AND target NOT LIKE '%.TabularSection.%.%')
  AND NOT (target LIKE '%.%.EnumValue.%' OR target LIKE '%.%.Predefined.%');
