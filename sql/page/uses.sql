/*
description = "Where an object or an element is used, as the tool impact counts it: by names, and by calls of its exports."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
by = { type = "string", description = "Only the uses in this object" }
root = { type = "string", description = "With `by`, only those in this root" }
*/

-- A use of an element is a use of its object. `/` is the character after the dot.
-- @let
SELECT :name || '/' AS past_below;

-- The calls, by the module that makes them.
-- @let
WITH calling AS (
    SELECT c.module_id, sum(c.confidence = 1) AS certain, sum(c.confidence < 1) AS possible
    FROM modules o CROSS JOIN methods m ON m.module_id = o.id CROSS JOIN calls c ON c.callee_id = m.id
    WHERE o.object = :name AND m.is_export AND +c.module_id != o.id GROUP BY +c.module_id
)
SELECT json_group_array(json_object('module_id', module_id, 'certain', certain, 'possible', possible)) AS calling,
       count(*) AS calling_modules, sum(certain) AS certain_calls, sum(possible) AS possible_calls
FROM calling;

-- @fields
SELECT :calling_modules AS calling_modules;

-- @table kinds if=!by
SELECT kind, sum(is_certain) AS certain, sum(NOT is_certain) AS possible, sum(access = 'write') AS writes
FROM metadata_references WHERE target >= :name AND target < :past_below GROUP BY +kind
UNION ALL
SELECT 'call', :certain_calls, :possible_calls, 0 WHERE :calling_modules;

-- @table usedBy if=!by
SELECT referrer, group_concat(DISTINCT kind) AS kinds, sum(certain) AS certain, sum(possible) AS possible, root
FROM (
    SELECT referrer, kind, is_certain AS certain, NOT is_certain AS possible, root
    FROM metadata_references WHERE target >= :name AND target < :past_below
    UNION ALL
    SELECT coalesce(m.owner, m.name), 'call', json_extract(c.value, '$.certain'), json_extract(c.value, '$.possible'), m.root
    FROM json_each(:calling) c CROSS JOIN modules m ON m.id = json_extract(c.value, '$.module_id')
)
GROUP BY referrer, root ORDER BY min(kind IN ('right', 'subsystem')), sum(certain) DESC, referrer;

-- With its total known, the first rows of the next table need not wait for the rest.
-- @let
SELECT (SELECT count(*) FROM metadata_references WHERE target >= :name AND target < :past_below
        AND (:by IS NULL OR +referrer = :by AND +root = coalesce(:root, root)))
       + coalesce(iif(:by IS NULL, :certain_calls + :possible_calls,
                      (SELECT sum(json_extract(c.value, '$.certain') + json_extract(c.value, '$.possible'))
                       FROM json_each(:calling) c CROSS JOIN modules m ON m.id = json_extract(c.value, '$.module_id')
                       WHERE coalesce(m.owner, m.name) = :by COLLATE bsl AND +m.root = coalesce(:root, m.root))), 0) AS places;

-- @table places
SELECT 'call' AS kind, c.confidence = 1 AS is_certain, NULL AS access, m.name AS element,
       coalesce(c.caller, u.name) AS used_in, c.root, c.rel_path, c.line, :places AS _total
FROM modules o CROSS JOIN methods m ON m.module_id = o.id CROSS JOIN calls c ON c.callee_id = m.id CROSS JOIN modules u ON u.id = c.module_id
WHERE o.object = :name AND m.is_export AND +c.module_id != o.id
  AND (:by IS NULL OR coalesce(u.owner, u.name) = :by COLLATE bsl AND +u.root = coalesce(:root, u.root))
UNION ALL
SELECT * FROM (
    SELECT kind, is_certain, access, nullif(substr(target, length(:name) + 2), ''), coalesce(method, referrer), root, rel_path, line, :places
    FROM metadata_references WHERE target >= :name AND target < :past_below
        AND (:by IS NULL OR +referrer = :by AND +root = coalesce(:root, root))
    ORDER BY is_certain DESC, kind IN ('right', 'subsystem'), rel_path, line LIMIT -1
);

-- A standard attribute is stored under its English name, and queries may spell either.
-- @table namesakes if=!by optional
SELECT DISTINCT c.subject AS name, c.root, c.rel_path, c.line
FROM metadata m CROSS JOIN coverage c
  ON c.subject IN (m.name, replace(m.full_name_ru, rtrim(m.full_name_ru, replace(m.full_name_ru, '.', '')), ''))
WHERE m.full_name = :name AND +m.kind IN ('Attribute', 'StandardAttribute', 'Dimension', 'Resource', 'TabularSection', 'CommonAttribute',
                                          'AddressingAttribute', 'AccountingFlag', 'ExtDimensionAccountingFlag', 'Column', 'Field')
  AND +c.issue = 'unresolved_reference'
  AND NOT EXISTS (SELECT 1 FROM metadata_references r WHERE r.target = :name AND +r.line = c.line AND +r.rel_path = c.rel_path)
ORDER BY c.rel_path, c.line;

-- @table indirect if=!by optional
SELECT d.referrer AS through, r.referrer AS used_in, r.root, r.rel_path, r.line
FROM metadata_references d CROSS JOIN metadata_references r ON r.target = d.referrer
WHERE d.target = :name AND +d.kind = 'type' AND +d.referrer LIKE 'DefinedType.%' AND +r.kind = 'type';
