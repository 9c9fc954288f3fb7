/*
description = """Call before writing BSL: real methods and objects for the task, marked callable or reference_only from \
`module`, with call sites, platform syntax, completions, and a scaffold or a check of `source`."""
profile = "scout"
position = 4
budget = 10000

[parameters]
task = { type = "string", required = true }
module = { type = "string" }
source = { type = "string", description = "The draft" }
cursor = { type = "string", description = "Character offset, or line:column" }
limit = { type = "integer", default = 5, minimum = 1, maximum = 50 }
platform_help = { type = "boolean", default = true }
*/

-- With no ids, `usage` still refuses an unknown module and a cursor out of range.
-- @let
SELECT (SELECT count(*) FROM usage('method', '', :module, :source, :cursor)) AS checked,
       trim(coalesce(:source, ''), char(32, 9, 10, 13, 160, 65279)) != '' AS has_draft,
       (SELECT problem FROM platform_help_status WHERE :platform_help) AS help_problem;

-- A hit is reliable if it has most of the task's words, rare ones counting for more.
-- @let
SELECT (SELECT group_concat(id) FROM (SELECT id FROM (SELECT id, matched FROM find(:task, 'method') LIMIT 200)
                                      WHERE matched >= 0.6 LIMIT 20 + :limit)) AS method_ids,
       (SELECT group_concat(id) FROM (SELECT id FROM (SELECT id, matched FROM find(:task, 'object') LIMIT 200)
                                      WHERE matched >= 0.6 LIMIT 20 + :limit)) AS object_ids;

-- What can be called comes first, unless it fits the task much worse.
-- @let if=method_ids
SELECT group_concat(id) AS method_ids FROM (
    SELECT u.id FROM usage('method', :method_ids, :module, :source, :cursor) u JOIN methods m ON m.id = u.id
    ORDER BY u.position * CASE WHEN u.usage != 'callable' THEN 5 WHEN m.api = 'internal' THEN 2 ELSE 1 END, u.position
);

-- @table methods if=method_ids limit=limit
SELECT m.full_name, u.usage, u.write_as, u.context, u.reason, m.signature,
       substr(m.doc, 1, min(instr(m.doc || char(10, 10), char(10, 10)) - 1, 200)) AS summary, m.rel_path, m.line
FROM usage('method', :method_ids, :module, :source, :cursor) u CROSS JOIN methods m ON m.id = u.id;

-- @table objects if=object_ids limit=limit
SELECT o.full_name, u.usage, u.write_as, u.reason, o.synonym
FROM usage('object', :object_ids, :module, :source, :cursor) u CROSS JOIN metadata o ON o.id = u.id;

-- For each method shown, the shortest of its first calls.
-- @table call_sites if=method_ids limit=limit optional
SELECT c.callee AS method, coalesce(c.receiver || '.', '') || c.callee_name || '(' || c.args_text || ')' AS code,
       c.rel_path, c.line
FROM json_each('[' || :method_ids || ']') shown CROSS JOIN calls c ON c.id = (
    SELECT id FROM (SELECT id, length(args_text) AS size FROM calls
                    WHERE callee_id = shown.value AND kind IN ('direct', 'inferred') LIMIT 8)
    WHERE size <= 240 ORDER BY size LIMIT 1
)
WHERE shown.key < :limit;

-- @table platform if=platform_help,!help_problem limit=limit optional
SELECT full_name, kind, syntax, substr(description, 1, 200) || iif(length(description) > 200, '…', '') AS description,
       on_client, on_server
FROM platform_help(:task);

-- @let
SELECT :cursor IS NOT NULL AS has_cursor, max(:limit, 20) AS most_rows, :found AS suggested;

-- @table completions if=has_cursor limit=most_rows
SELECT label, kind, detail, usage FROM completions(coalesce(:source, ''), :cursor, :module);

-- @fields
SELECT iif(:found, 'ok', 'no_reliable_suggestions') AS status,
       iif(:suggested, NULL, 'No method or object has most of the words of `task`. Use the words that 1C code would, or try `find`.')
           AS hint,
       iif(:has_cursor AND :found = :suggested,
           'No name fits, or the cursor is in a string, in a comment, or after a value of unknown type.', NULL)
           AS completions_note,
       iif(:module IS NULL AND :suggested, 'With no `module`, compare `context` with where your code runs.', NULL) AS note,
       :help_problem AS platform_help;

-- The best match for a task is often the wrong method, and a scaffold gets copied. So it has a call only if the task
-- spells the name of exactly one method that can be called from there. A library's internal namesakes do not count.
-- @fields if=!has_draft
WITH spelled(name) AS (
    SELECT replace(replace(replace(rtrim(:task, ' .()'), ' ', ''), char(10), ''), char(13), '')
), named AS (
    SELECT u.id, m.api IS 'internal' AS is_internal
    FROM spelled s, usage('method', coalesce(:method_ids, ''), :module) u CROSS JOIN methods m ON m.id = u.id
    WHERE u.usage = 'callable' AND (+m.name = s.name COLLATE bsl OR +m.full_name = s.name COLLATE bsl)
)
SELECT text AS scaffold
FROM scaffold(:task, :module, (SELECT iif(count(*) = 1, min(id), 0) FROM named GROUP BY is_internal ORDER BY is_internal));

-- The draft is checked once, and the later steps read `report`.
-- @let if=has_draft
SELECT max(iif(kind = 'checked_calls', count, NULL)) AS checked_calls, max(iif(kind = 'skipped_calls', count, NULL)) AS skipped_calls,
       json_group_array(json_object('kind', kind, 'severity', severity, 'line', line, 'col', col, 'message', message, 'count', count))
           AS report
FROM check_bsl(:source, :module);

-- @table problems if=has_draft limit=most_rows
SELECT json_extract(value, '$.kind') AS kind, json_extract(value, '$.severity') AS severity, json_extract(value, '$.line') AS line,
       json_extract(value, '$.col') AS col, json_extract(value, '$.message') AS message
FROM json_each(:report) WHERE severity != 'info' ORDER BY severity, line, col;

-- @fields if=has_draft
SELECT :checked_calls AS checked_calls, :skipped_calls AS skipped_calls;

-- @table not_checked if=has_draft
SELECT json_extract(value, '$.message') AS what, json_extract(value, '$.count') AS count FROM json_each(:report)
WHERE json_extract(value, '$.kind') = 'not_checked';
