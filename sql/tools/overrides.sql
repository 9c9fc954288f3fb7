/*
description = """The methods and form events that extensions intercept, with both addresses; a summary with no arguments. \
Call it before you edit a base method."""
profile = "analysis"
position = 10

[parameters]
object = { type = "string", description = "An object, module or method" }
extension = { type = "string" }
limit = { type = "integer", default = 100, minimum = 1 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- @refuse if=extension
SELECT 'No extension is named ' || :extension || '. Pass one of these roots, or index the folder that holds it too.', name, kind
FROM roots WHERE NOT EXISTS (SELECT 1 FROM roots WHERE name = :extension AND kind = 'extension');

-- @let if=object
WITH meant AS (
    SELECT kind, full_name FROM resolve(:object)
), nearest AS (
    SELECT DISTINCT full_name FROM meant
    WHERE kind = (SELECT kind FROM meant ORDER BY kind != 'object', kind != 'module' LIMIT 1)
)
SELECT count(*) AS places, min(full_name) AS name FROM nearest;

-- @refuse if=object limit=20
SELECT DISTINCT :places || ' things have that name. Pass one full name as `object`.', kind, full_name
FROM resolve(:object) WHERE :places > 1;

-- @fields if=object,!places
SELECT 0 AS found, 'object ' || :object AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=object,!places
SELECT DISTINCT full_name FROM near_names(:object, 'object');

-- @let
SELECT :places = 1 OR :object IS NULL AND :extension NOT NULL AS is_listed;

-- @table if=is_listed limit=limit
SELECT extension, annotation, event, target_method, target_path, target_line, ext_method, ext_path, ext_line, is_stale
FROM extension_overrides
WHERE (:extension IS NULL OR extension = :extension)
  AND (:name IS NULL OR :name IN (object, target_method, ext_method) OR substr(ext_method, 1, length(:name) + 1) = :name || '.')
ORDER BY extension, ext_path, ext_line;

-- @table if=!object,!extension limit=limit
SELECT r.name AS extension, r.purpose, r.base, count(o.ext_id) AS interceptions, count(DISTINCT o.object) AS objects,
       count(iif(o.annotation = 'Before', 1, NULL)) AS "before", count(iif(o.annotation = 'After', 1, NULL)) AS "after",
       count(iif(o.annotation = 'Around', 1, NULL)) AS around,
       count(iif(o.annotation = 'ChangeAndValidate', 1, NULL)) AS change_and_validate,
       count(iif(o.target_id IS NULL, o.target_method, NULL)) AS target_not_found
FROM roots r LEFT JOIN extension_overrides o ON o.extension = r.name
WHERE r.kind = 'extension' GROUP BY r.name ORDER BY r.name;

-- @fields if=!found
SELECT iif(count(*) = 0, 'The index holds no extension. Index the folder that holds both the configuration and its extensions.',
           'Nothing intercepts ' || coalesce(:name, 'anything') || ' in ' || group_concat(name, ', ') || '.')
       || ' `coverage` lists what was not indexed.' AS hint
FROM roots WHERE kind = 'extension' AND (:extension IS NULL OR name = :extension);
