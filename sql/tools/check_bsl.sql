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

-- @let
SELECT total(severity = 'error') AS errors, total(severity = 'warning') AS warnings,
       max(iif(kind = 'checked_calls', count, NULL)) AS checked, max(iif(kind = 'skipped_calls', count, NULL)) AS skipped,
       max(kind = 'not_checked') AS has_unchecked,
       max(message = 'anything: the source has no code') AS is_empty
FROM check_bsl(:source, :module);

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
SELECT message AS what, count FROM check_bsl(:source, :module) WHERE kind = 'not_checked';

-- @table problems limit=limit
SELECT kind, severity, line, col, message FROM check_bsl(:source, :module) WHERE severity != 'info'
ORDER BY severity, line, col;

-- @table complexity if=deep limit=limit
SELECT line, count AS complexity, message AS figures FROM check_bsl(:source, :module, 1) WHERE kind = 'complexity'
ORDER BY count DESC, line;
