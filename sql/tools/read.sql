/*
description = """Read one method's text with its comment, or with only `module`, that module's outline. \
Use it instead of opening a file."""
profile = "scout"
position = 7
budget = 64000

[parameters]
method = { type = "string", description = "A bare or full name" }
module = { type = "string", description = "A module's or object's name, or a path" }
kind = { type = "string", choices = ["all", "export", "procedure", "function", "region"], default = "all", description = "What the outline lists" }
root = { type = "string", description = "The configuration or extension, when several have the name" }
offset = { type = "integer", default = 0, minimum = 0, description = "Where to go on from: `next_offset`, or outline rows already seen" }
*/

-- @refuse if=!method,!module
SELECT 'Pass `method` for its text, or `module` for an outline.';

-- A name that both branches of an `#Если` define is one method here, and its text covers both.
-- @let if=method
SELECT count(DISTINCT rel_path) AS places, min(id) AS first_id, max(id) AS last_id
FROM resolve(:method, 'method', :module) WHERE :root IS NULL OR root = :root;

-- @let if=!method
SELECT count(*) AS places, min(id) AS module_id FROM resolve(:module, 'module') WHERE :root IS NULL OR root = :root;

-- @refuse
SELECT :places || ' places have that name. Pass one full name, or its path as `module`.', full_name, root, rel_path, line
FROM resolve(coalesce(:method, :module), iif(:method IS NULL, 'module', 'method'), :module)
WHERE :places > 1 AND (:root IS NULL OR root = :root);

-- @fields if=!places
SELECT 0 AS found, coalesce('method ' || :method || coalesce(' in ' || :module, ''), 'module ' || :module) AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=!places
SELECT full_name, rel_path, line FROM near_names(coalesce(:method, :module), iif(:method IS NULL, 'module', 'method'));

-- @fields if=first_id
WITH whole AS (
    SELECT group_concat(body, char(10) || char(10)) AS body, min(line) AS line, max(end_line) AS end_line,
           nullif(count(*), 1) AS definitions
    FROM methods WHERE id IN (SELECT id FROM resolve(:method, 'method', :module) WHERE id BETWEEN :first_id AND :last_id)
)
SELECT m.full_name AS method, m.root, m.rel_path, w.line, w.end_line, w.definitions, iif(:offset = 0, m.doc, NULL) AS doc,
       substr(w.body, :offset + 1, 12000) AS body,
       iif(length(w.body) > :offset + 12000, 1, NULL) AS truncated,
       iif(length(w.body) > :offset + 12000, :offset + 12000, NULL) AS next_offset
FROM whole w JOIN methods m ON m.id = :first_id;

-- @fields if=module_id
SELECT name AS module, root, rel_path, module_type, lines,
       (SELECT group_concat(issue || ': ' || detail, '; ') FROM coverage
        WHERE rel_path = m.rel_path AND issue IN ('parse_error', 'unreadable', 'protected_module', 'too_large', 'too_deep'))
           AS gaps
FROM modules m WHERE id = :module_id;

-- @table outline if=module_id limit=60 offset=offset
SELECT type AS kind, name, line, end_line, is_export, directive FROM methods
WHERE module_id = :module_id AND (:kind IN ('all', type) OR :kind = 'export' AND is_export)
UNION ALL
SELECT 'region', name, line, end_line, NULL, NULL FROM regions WHERE module_id = :module_id AND :kind IN ('all', 'region')
ORDER BY line;
