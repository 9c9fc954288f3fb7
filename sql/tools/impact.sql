/*
description = """What changing or deleting a method, object or attribute touches: call sites with their arguments, \
and uses in code, queries, forms and rights."""
profile = "analysis"
position = 6

[parameters]
symbol = { type = "string", required = true, description = "A name in any spelling" }
kind = { type = "string", choices = ["auto", "method", "object", "attribute"], default = "auto" }
depth = { type = "integer", default = 2, minimum = 1, maximum = 5 }
limit = { type = "integer", default = 100, minimum = 1 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- @let
WITH of_methods AS (
    SELECT count(DISTINCT m.module_id) AS places, json_group_array(m.id) AS ids, min(m.id) AS first_id
    FROM resolve(:symbol, 'method') r CROSS JOIN methods m ON m.id = r.id WHERE :kind IN ('auto', 'method')
), of_objects AS (
    SELECT count(DISTINCT m.full_name) AS places, min(m.id) AS object_id, min(m.full_name) AS target
    FROM resolve(:symbol, 'object') r CROSS JOIN metadata m ON m.id = r.id
    WHERE :kind IN ('auto', 'object') OR :kind = 'attribute' AND m.parent_id NOT NULL
)
SELECT m.places + o.places AS places, m.ids, m.first_id NOT NULL AS is_method,
       m.first_id, o.object_id, o.target, iif(:kind = 'attribute', 'object', nullif(:kind, 'auto')) AS thing
FROM of_methods m, of_objects o;

-- @refuse limit=20
SELECT :places || ' things have that name. Pass one full name as `symbol`, or narrow `kind`.', kind, full_name, root, rel_path, line,
       (SELECT count(*) FROM resolve(:symbol, :thing) WHERE kind != 'module') AS _total
FROM resolve(:symbol, :thing) WHERE :places > 1 AND kind != 'module';

-- @fields if=!places
SELECT 0 AS found, iif(:kind = 'auto', 'method, object or attribute', :kind) || ' ' || :symbol AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=!places
SELECT kind, full_name, rel_path, line FROM near_names(:symbol, 'object') WHERE :kind != 'method'
UNION ALL
SELECT kind, full_name, rel_path, line FROM near_names(:symbol, 'method') WHERE :kind IN ('auto', 'method');

-- @table broken_references if=!places optional limit=limit
SELECT kind, coalesce(method, referrer) AS used_in, rel_path, line FROM metadata_references WHERE target = :symbol;

-- @let if=is_method
SELECT coalesce(sum(sites), 0) AS sites FROM argument_counts(:ids);

-- @fields if=is_method
SELECT full_name AS symbol, 'method' AS kind, rel_path, line, signature, api,
       EXISTS (SELECT 1 FROM extension_overrides WHERE target_id IN (SELECT value FROM json_each(:ids))) AS has_overrides
FROM methods WHERE id = :first_id;

-- @table call_sites if=is_method limit=limit share=4
SELECT c.caller, c.kind, c.confidence, c.arg_count,
       (SELECT substr(group_concat(coalesce(text, ''), ', '), 1, 300) FROM split_arguments(c.args_text)) AS args_text,
       c.result_used, c.rel_path, c.line, :sites AS _total
FROM json_each(:ids) i CROSS JOIN calls c ON c.callee_id = i.value;

-- @table calls_by_file if=is_method compacts=call_sites limit=100 share=6
SELECT rel_path, sites, lines_text, total AS _total FROM calling_modules(:ids);

-- A new parameter can only go after those that the calls pass.
-- @table calls_by_arg_count if=is_method compacts=call_sites share=6
SELECT arg_count, sites, result_used FROM argument_counts(:ids);

-- @table entry_points if=is_method optional limit=20
SELECT e.kind, e.event, e.bound_by, e.rel_path, e.line FROM json_each(:ids) i CROSS JOIN entry_points e ON e.method_id = i.value;

-- @table unresolved_namesakes if=is_method optional limit=10
SELECT c.caller, c.receiver, c.resolution, c.arg_count, c.rel_path, c.line
FROM methods m CROSS JOIN calls c ON c.callee_name = m.name
WHERE m.id = :first_id AND (m.is_export OR m.module LIKE '%Form.%') AND (m.is_export OR +c.kind = 'callback')
  AND +c.callee_id IS NULL AND +c.resolution IN ('platform_var', 'unknown');

-- A use of an element is a use of its object. `/` is the character after the dot.
-- @let if=target
WITH used AS (
    SELECT method_id FROM metadata_references
    WHERE target >= :target AND target < :target || '/' AND is_certain = 1 AND method_id NOT NULL
    UNION
    SELECT m.id FROM modules o CROSS JOIN methods m ON m.module_id = o.id WHERE o.object = :target AND m.is_export
)
SELECT json_group_array(method_id) AS ids,
       EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'effective_rights') AS has_defaults,
       (SELECT count(*) FROM metadata_references WHERE target >= :target AND target < :target || '/') AS uses
FROM used;

-- @fields if=target
SELECT full_name AS symbol, kind, rel_path, line,
       (SELECT 'Only ' || group_concat(root, ', ') || ' has it, as adopted: no base in the index defines it.'
        FROM metadata WHERE full_name = :target GROUP BY +full_name HAVING min(belonging = 'adopted')) AS warning
FROM metadata WHERE id = :object_id;

-- @table by_kind if=target share=20
SELECT kind, sum(is_certain) AS certain, sum(NOT is_certain) AS possible, sum(access = 'write') AS writes
FROM metadata_references WHERE target >= :target AND target < :target || '/' GROUP BY +kind
UNION ALL
SELECT * FROM (
    SELECT 'call', sum(c.confidence = 1) AS certain, sum(c.confidence < 1), 0
    FROM modules o CROSS JOIN methods m ON m.module_id = o.id CROSS JOIN calls c ON c.callee_id = m.id
    WHERE o.object = :target AND m.is_export AND +c.module_id != o.id
) WHERE certain NOT NULL;

-- With a LIMIT, SQLite reads the names of only those rows that may be shown.
-- @table references if=target limit=limit share=4
SELECT kind, is_certain, access, nullif(substr(target, length(:target) + 2), '') AS element,
       coalesce(method, referrer) AS used_in, rel_path, line, :uses AS _total
FROM metadata_references WHERE target >= :target AND target < :target || '/'
ORDER BY is_certain DESC, kind IN ('right', 'subsystem'), rel_path, line LIMIT :limit;

-- Roles and subsystems come last, since deleting an object takes it out of them. The lines are those of certain uses,
-- if the file has any.
-- @table references_by_file if=target compacts=references limit=100 share=12
WITH by_file AS (
    SELECT +rel_path AS rel_path, sum(is_certain) AS certain, sum(NOT is_certain) AS possible,
           min(kind IN ('right', 'subsystem')) AS is_listing, count(*) OVER () AS files,
           coalesce(group_concat(iif(is_certain, line, NULL)), group_concat(line)) AS lines
    FROM metadata_references WHERE target >= :target AND target < :target || '/'
    GROUP BY 1 ORDER BY certain = 0, is_listing, certain DESC, 1
)
SELECT rel_path, certain, possible,
       regexp_extract(lines, '^[0-9]+(,[0-9]+){0,7}') || iif(iif(certain, certain, possible) > 8, ',…', '') AS lines_text, files AS _total
FROM by_file;

-- A standard attribute is stored under its English name, and queries may spell either.
-- @table unresolved_namesakes if=target optional limit=limit
SELECT DISTINCT c.subject AS name, c.rel_path, c.line
FROM metadata m CROSS JOIN coverage c
  ON c.subject IN (m.name, replace(m.full_name_ru, rtrim(m.full_name_ru, replace(m.full_name_ru, '.', '')), ''))
WHERE m.id = :object_id AND m.kind IN ('Attribute', 'StandardAttribute', 'Dimension', 'Resource', 'TabularSection', 'CommonAttribute',
                                       'AddressingAttribute', 'AccountingFlag', 'ExtDimensionAccountingFlag', 'Column', 'Field')
  AND +c.issue = 'unresolved_reference'
  AND NOT EXISTS (SELECT 1 FROM metadata_references r WHERE r.target = :target AND +r.line = c.line AND +r.rel_path = c.rel_path)
ORDER BY c.rel_path, c.line;

-- These roles reach the object without listing it.
-- @table default_rights if=target,has_defaults optional limit=20
SELECT role, group_concat(right_name) AS granted FROM effective_rights WHERE object = :target AND origin = 'default' GROUP BY role;

-- An index of format 1 lacks `query_sources`, and has read no exchange rules.
-- @fields if=target
SELECT 'Uses are not looked for in spreadsheet and text templates, in '
       || iif((SELECT row_count FROM describe_tables WHERE name = 'query_sources') IS NULL, '', 'most code of ')
       || 'exchange rules, in help, or in what only the infobase holds, such as saved settings.' AS not_read;

-- These reach the object without naming it.
-- @table indirect if=target optional limit=20
SELECT d.referrer AS through, r.referrer AS used_in, r.rel_path, r.line
FROM metadata_references d CROSS JOIN metadata_references r ON r.target = d.referrer
WHERE d.target = :target AND +d.kind = 'type' AND +d.referrer LIKE 'DefinedType.%' AND +r.kind = 'type'
UNION ALL
SELECT s.type, s.subscription, s.rel_path, s.line FROM subscription_sources s
WHERE s.object IS NULL AND s.kind = (SELECT kind FROM metadata WHERE id = :object_id);

-- @table overrides if=places optional limit=20 share=4
SELECT extension, annotation, target_method, ext_method, ext_path, ext_line FROM extension_overrides
WHERE iif(:is_method, target_id IN (SELECT value FROM json_each(:ids)), object = :target);

-- For an object, hop 1 calls a method that uses it, or one of its own.
-- @table callers if=places limit=limit
SELECT method, hop, risk, via, confidence,
       iif(method_id IS NULL, 'module_body', (SELECT group_concat(DISTINCT kind) FROM entry_points e WHERE e.method_id = w.method_id))
           AS entered_by,
       total AS _total
FROM blast_radius(:ids, :depth) w;

-- @fields if=places,!found
SELECT 'The index knows no use of it. Code that computes a name still may have one: see `coverage`.' AS hint;
