-- id: query-missing-table
-- severity: error
-- means: A query reads a table that does not exist.
-- fix: Correct the table's name, or restore the object.
SELECT rel_path, line, referrer AS object, method, target, 'The query reads ' || target || ', which does not exist' AS message
FROM metadata_references
WHERE is_missing = 1 AND is_certain AND +kind IN ('query', 'report_schema', 'row_restriction')
  AND (target NOT LIKE '%.%.%' OR +target LIKE '%.TabularSection.%' AND target NOT LIKE '%.TabularSection.%.%');
