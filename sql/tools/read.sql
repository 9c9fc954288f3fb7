/*
description = """Read one method's text with its comment and types, or with only `module`, that module's outline. \
Use it instead of opening a file."""
profile = "scout"
position = 7
budget = 64000

[parameters]
method = { type = "string", description = "A bare or full name" }
module = { type = "string", description = "A module's or object's name, or a path" }
kind = { type = "string", default = "all", description = "What the outline lists: export, function, region, class, import…" }
root = { type = "string", description = "The configuration or extension, when several have the name" }
offset = { type = "integer", default = 0, minimum = 0, description = "Where to go on from: `next_offset`, or outline rows already seen" }
*/

-- @refuse if=!method,!module
SELECT 'Pass `method` for its text, or `module` for an outline.';

-- @let
SELECT lower(trim(:kind)) AS kind;

-- @refuse
WITH known(kinds) AS (
    SELECT 'all, export, procedure, function, method, region, class, struct, enum, trait, impl, interface, type_alias, '
           || 'module, macro, constant, import'
)
SELECT '`kind` must be one of ' || kinds || ', not `' || :kind || '`' FROM known
WHERE NOT instr(', ' || kinds || ',', ', ' || :kind || ',');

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

-- What BSL lacks may be in another language. There `module` is a path or its end, and `A::b` is `A.b`.
-- @let if=!places
WITH written(path) AS (SELECT replace(trim(:module), '\', '/'))
SELECT iif(path LIKE './%', substr(path, 3), path) AS path, replace(rtrim(trim(:method), '()'), '::', '.') AS symbol
FROM written;

-- @let if=path
SELECT coalesce((SELECT nullif(json_group_array(id), '[]') FROM symbol_files WHERE rel_path = :path),
                (SELECT json_group_array(id) FROM symbol_files
                 WHERE (substr('/' || rel_path, -length(:path) - 1) = '/' || :path
                        OR substr('/' || :path, -length(rel_path) - 1) = '/' || rel_path)
                   AND (:root IS NULL OR root = :root))) AS file_ids;

-- The closest spelling wins: these languages tell case apart. Overloads, and a type with its impls, are one symbol.
-- @let if=symbol
WITH named AS (
    SELECT id, symbol_file_id, full_name,
           2 * (substr(full_name, -length(:symbol)) = :symbol COLLATE BINARY) + (:path IS NOT NULL AND full_name = :symbol)
               AS closeness
    FROM symbols
    WHERE name = substr(:symbol, length(rtrim(:symbol, replace(:symbol, '.', ''))) + 1) AND kind != 'import'
      AND substr('.' || full_name, -length(:symbol) - 1) = '.' || :symbol COLLATE bsl
      AND (:path IS NULL OR symbol_file_id IN (SELECT value FROM json_each(:file_ids))) AND (:root IS NULL OR root = :root)
)
SELECT count(DISTINCT symbol_file_id || ' ' || full_name) AS places, min(id) AS symbol_id, json_group_array(id) AS symbol_ids
FROM named WHERE closeness = (SELECT max(closeness) FROM named);

-- @let if=path,!method
SELECT count(*) AS places, min(value) AS file_id FROM json_each(:file_ids);

-- @refuse if=symbol
SELECT :places || ' places have that name. Pass one full name, and its path as `module`.', full_name, kind, rel_path, line
FROM symbols WHERE :places > 1 AND id IN (SELECT value FROM json_each(:symbol_ids));

-- @refuse if=file_id
SELECT :places || ' files have that name. Pass one whole path.', rel_path
FROM symbol_files WHERE :places > 1 AND id IN (SELECT value FROM json_each(:file_ids));

-- @fields if=!places
SELECT 0 AS found, coalesce('method ' || :method || coalesce(' in ' || :module, ''), 'module ' || :module) AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint,
       (SELECT group_concat(issue || ': ' || detail, '; ') FROM coverage
        WHERE rel_path = :path AND issue IN ('parse_error', 'unreadable', 'too_large', 'too_deep')) AS gaps;

-- @table near_names if=!places
SELECT full_name, rel_path, line FROM near_names(coalesce(:method, :module), iif(:method IS NULL, 'module', 'method'))
UNION ALL
SELECT * FROM (SELECT full_name, rel_path, line FROM symbols
               WHERE name LIKE '%' || substr(:symbol, length(rtrim(:symbol, replace(:symbol, '.', ''))) + 1) || '%'
                 AND kind != 'import'
               ORDER BY length(name) LIMIT 8);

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

-- @fields if=first_id,!offset
SELECT (SELECT group_concat(name || ': ' || type_text, '; ') FROM parameters WHERE method_id = m.id) AS parameter_types,
       returns_text AS returns
FROM methods m WHERE id = :first_id;

-- @fields if=module_id
SELECT name AS module, root, rel_path, module_type, lines,
       (SELECT group_concat(issue || ': ' || detail, '; ') FROM coverage
        WHERE rel_path = m.rel_path AND issue IN ('parse_error', 'unreadable', 'protected_module', 'too_large', 'too_deep'))
           AS gaps
FROM modules m WHERE id = :module_id;

-- @table outline if=module_id limit=60 offset=offset
SELECT type AS kind, name, line, end_line, is_export, directive FROM methods
WHERE module_id = :module_id AND (:kind IN ('all', 'method', type) OR :kind = 'export' AND is_export)
UNION ALL
SELECT 'region', name, line, end_line, NULL, NULL FROM regions WHERE module_id = :module_id AND :kind IN ('all', 'region')
ORDER BY line;

-- @fields if=symbol_id
WITH whole AS (
    SELECT group_concat(body, char(10) || char(10)) AS body, max(end_line) AS end_line, nullif(count(*), 1) AS definitions
    FROM symbols WHERE id IN (SELECT value FROM json_each(:symbol_ids))
)
SELECT s.full_name AS method, s.kind, s.language, s.rel_path, s.line, w.end_line, w.definitions,
       iif(:offset = 0 AND NOT instr(w.body, s.doc), s.doc, NULL) AS doc, substr(w.body, :offset + 1, 12000) AS body,
       iif(length(w.body) > :offset + 12000, 1, NULL) AS truncated,
       iif(length(w.body) > :offset + 12000, :offset + 12000, NULL) AS next_offset
FROM whole w JOIN symbols s ON s.id = :symbol_id;

-- @fields if=file_id
SELECT rel_path, language, lines,
       (SELECT group_concat(issue || ' at line ' || line || ': ' || detail, '; ') FROM coverage WHERE rel_path = f.rel_path)
           AS gaps
FROM symbol_files f WHERE id = :file_id;

-- @table outline if=file_id limit=60 offset=offset
SELECT kind, name, parent, depth, line, end_line, signature FROM symbols
WHERE symbol_file_id = :file_id
  AND (:kind IN ('all', kind) OR :kind = 'export' AND (signature GLOB 'export *' OR signature GLOB 'pub *'))
ORDER BY line, id;
