/*
description = """Check BSL code before you save it: structure, methods, members of values, argument counts, metadata, query text, \
variables and client or server context. Read `not_checked` too."""
profile = "scout"
position = 17

[parameters]
source = { type = "string", required = true, description = "A module, some methods or statements" }
module = { type = "string", description = "The module it is for; gives attributes and context" }
deep = { type = "boolean", default = false, description = "Add complexity figures" }
limit = { type = "integer", default = 20, minimum = 1, maximum = 1000 }
*/

-- The draft is checked once, and the later steps read `report`.
-- @let
SELECT total(severity = 'error') AS errors, total(severity = 'warning') AS warnings,
       max(iif(kind = 'checked_calls', count, NULL)) AS checked, max(iif(kind = 'skipped_calls', count, NULL)) AS skipped,
       max(kind = 'not_checked') AS has_unchecked,
       max(message = 'anything: the source has no code') AS is_empty,
       json_group_array(json_object('kind', kind, 'severity', severity, 'line', line, 'col', col, 'message', message, 'count', count))
           AS report
FROM check_bsl(:source, :module, :deep);

-- @refuse if=is_empty
SELECT 'The source has no code, so nothing was checked. Pass the code itself as `source`.' WHERE :errors = 0;

-- @fields
SELECT CASE WHEN :errors THEN 'errors' WHEN :warnings THEN 'warnings' ELSE 'no_problems_found' END AS verdict,
       CASE WHEN :skipped > :checked THEN printf(
                'Most of the draft was not checked: %d of its %d calls were skipped. See `not_checked`.',
                :skipped, :skipped + :checked)
            WHEN :checked = 0 AND :has_unchecked THEN 'No call was checked. See `not_checked`.'
       END AS caveat,
       :checked AS checked_calls, :skipped AS skipped_calls;

-- @table not_checked
SELECT json_extract(value, '$.message') AS what, json_extract(value, '$.count') AS count FROM json_each(:report)
WHERE json_extract(value, '$.kind') = 'not_checked';

-- @table problems limit=limit
SELECT json_extract(value, '$.kind') AS kind, json_extract(value, '$.severity') AS severity, json_extract(value, '$.line') AS line,
       json_extract(value, '$.col') AS col, json_extract(value, '$.message') AS message
FROM json_each(:report) WHERE severity != 'info' ORDER BY severity, line, col;

-- @table complexity if=deep limit=limit
SELECT json_extract(value, '$.line') AS line, json_extract(value, '$.count') AS complexity, json_extract(value, '$.message') AS figures
FROM json_each(:report) WHERE json_extract(value, '$.kind') = 'complexity' ORDER BY complexity DESC, line;
