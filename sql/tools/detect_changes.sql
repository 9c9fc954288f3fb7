/*
description = """The methods and metadata that git says have changed, uncommitted work included, and the callers and tests that they reach. \
Call it before a commit or in a review."""
profile = "analysis"
position = 12
input = "git_diff"

[parameters]
base_branch = { type = "string", default = "main" }
since = { type = "string", description = "A commit or tag instead" }
direction = { type = "string", choices = ["inbound", "outbound", "both"], default = "inbound" }
depth = { type = "integer", default = 2, minimum = 1, maximum = 10 }
scope = { type = "string", choices = ["symbols", "files", "tests"], default = "symbols" }
limit = { type = "integer", default = 200, minimum = 1 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- :files and :changed are JSON arrays of the engine's `FileChange` and `ChangedMethod`.
-- CROSS JOIN keeps the small side of a join outermost, and `+column` keeps SQLite from searching by that column.

-- A method that the index lacks has no edges, but the calls that look for it are known.
-- @let
WITH changed AS (
    SELECT json_extract(value, '$.method') AS method, json_extract(value, '$.change') AS change, json_extract(value, '$.rel_path') AS rel_path,
           json_extract(value, '$.method_id') AS method_id, json_extract(value, '$.module') AS module, json_extract(value, '$.name') AS name
    FROM json_each(:changed)
)
SELECT :scope = 'symbols' AS symbols, :scope != 'files' AS compares, :scope = 'tests' AS filters,
       EXISTS (SELECT 1 FROM entry_points WHERE kind = 'test') AS has_tests,
       json_group_array(method_id) FILTER (WHERE method_id NOT NULL) AS ids,
       nullif(sum(change != 'removed' AND method NOT NULL AND method_id IS NULL), 0) AS not_indexed,
       (SELECT json_group_array(DISTINCT c.id) FROM changed m CROSS JOIN calls c ON c.callee_name = m.name
        WHERE m.method_id IS NULL AND +c.callee_id IS NULL
          AND (c.wanted_module = m.module OR c.receiver = m.module
               OR +c.resolution = 'unknown' AND c.receiver IS NULL AND (c.wanted_module IS NULL OR +c.rel_path = m.rel_path)))
           AS broken_calls
FROM changed;

-- The methods that surely use what an object's description changes or loses, and those that call a common module whose
-- flags change. `/` follows `.` in ASCII, so the range from `X` to `X/` holds X and every name under it.
-- @let if=compares
WITH altered(object, target) AS (
    SELECT o.object, o.object || e.value
    FROM json_each(:files) f CROSS JOIN owner_of(json_extract(f.value, '$.path')) o CROSS JOIN json_each(f.value, '$.elements') e
    WHERE :direction != 'outbound' AND '/' || json_extract(f.value, '$.path') LIKE '%' || substr(o.object, instr(o.object, '.') + 1) || '.___'
      AND json_extract(f.value, '$.path') NOT LIKE '%/Forms/%' AND (o.object NOT LIKE 'Subsystem.%' OR json_extract(f.value, '$.change') = 'removed')
), used(id, method, target, rel_path, line) AS (
    SELECT r.method_id, r.method, a.target, r.rel_path, r.line
    FROM altered a CROSS JOIN metadata_references r ON r.target >= a.target AND r.target < a.target || '/'
    WHERE +r.is_certain AND +r.method_id NOT NULL
    UNION ALL
    SELECT c.caller_id, c.caller, a.target, c.rel_path, c.line
    FROM altered a CROSS JOIN modules o ON o.object = a.object CROSS JOIN methods m ON m.module_id = o.id
    CROSS JOIN calls c ON c.callee_id = m.id
    WHERE a.target LIKE 'CommonModule.%' AND +c.module_id != o.id AND +c.caller_id NOT NULL
), first_use AS (
    SELECT id, method, target, rel_path, min(line) AS line FROM used WHERE id NOT IN (SELECT value FROM json_each(:ids)) GROUP BY id
)
SELECT nullif(json_group_array(json_object('id', id, 'method', method, 'target', target, 'rel_path', rel_path, 'line', line)), '[]') AS users,
       json_group_array(id) AS user_ids,
       (SELECT nullif(json_group_array(json_object('object', object, 'target', target)), '[]') FROM altered a
        WHERE target != object AND NOT EXISTS (SELECT 1 FROM metadata m WHERE m.full_name = a.target)) AS gone
FROM first_use;

-- A call whose target is gone has no confidence of its own, so it gets that of its kind.
-- @let if=symbols
WITH reached(id, method, hop, direction, via, confidence, rel_path, line, call_id) AS (
    SELECT method_id, method, hop, direction, via, confidence, rel_path, line, call_id
    FROM blast_radius(:ids, :depth, :direction, :broken_calls)
    UNION ALL
    SELECT json_extract(value, '$.id'), json_extract(value, '$.method'), 1, 'inbound', json_extract(value, '$.target'), 1.0, json_extract(value, '$.rel_path'), json_extract(value, '$.line'), NULL
    FROM json_each(:users)
    UNION ALL
    SELECT method_id, method, hop + 1, direction, via, confidence, rel_path, line, call_id
    FROM blast_radius(iif(:depth > 1, :user_ids, '[]'), max(:depth - 1, 1))
    WHERE method_id IS NULL OR method_id NOT IN (SELECT value FROM json_each(:ids))
), nearest AS (
    SELECT method, min(hop) AS hop, direction, via, confidence, rel_path, line, call_id FROM reached GROUP BY coalesce(id, rel_path)
), shown AS (
    SELECT n.method, n.hop, n.direction, n.rel_path, n.line,
           iif(c.id IS NULL, n.via, coalesce(c.wanted_module, c.receiver, m.name) || '.' || n.via) AS via,
           iif(c.id IS NULL, n.confidence, iif(c.kind IN ('direct', 'callback'), 1.0, 0.9)) AS confidence
    FROM (SELECT * FROM nearest ORDER BY hop, rel_path, line LIMIT :limit) n
    LEFT JOIN calls c ON c.id = iif(n.confidence = 0, n.call_id, NULL) LEFT JOIN modules m ON m.id = c.module_id
)
SELECT count(*) AS total, count(*) FILTER (WHERE hop = 1) AS critical, count(*) FILTER (WHERE hop = 2) AS high,
       count(*) FILTER (WHERE hop = 3) AS medium,
       (SELECT json_group_array(json_object('method', method, 'hop', hop, 'direction', direction, 'via', via,
                                            'confidence', confidence, 'rel_path', rel_path, 'line', line)) FROM shown) AS shown,
       count(DISTINCT rel_path) AS impacted_file_count,
       (SELECT json_group_array(json_object('rel_path', rel_path, 'hop', hop, 'methods', methods))
        FROM (SELECT rel_path, min(hop) AS hop, count(*) AS methods FROM nearest GROUP BY rel_path ORDER BY 2, 3 DESC, 1 LIMIT :limit))
           AS impacted_files
FROM nearest;

-- Calls that have a changed method's name and no known target. They may or may not be calls of it.
-- @let if=symbols
WITH namesakes(callee, id) AS (
    SELECT m.full_name, c.id
    FROM json_each(:ids) i CROSS JOIN methods m ON m.id = i.value CROSS JOIN calls c ON c.callee_name = m.name
    WHERE (m.is_export OR m.module LIKE '%Form.%' AND +c.kind = 'callback')
      AND +c.callee_id IS NULL AND +c.resolution IN ('platform_var', 'unknown')
    UNION ALL
    SELECT json_extract(g.value, '$.method'), c.id
    FROM json_each(:changed) g CROSS JOIN calls c ON c.callee_name = json_extract(g.value, '$.name')
    WHERE json_extract(g.value, '$.method_id') IS NULL AND +c.callee_id IS NULL AND +c.resolution IN ('platform_var', 'unknown')
      AND +c.id NOT IN (SELECT value FROM json_each(:broken_calls))
), possible AS (
    SELECT min(callee) AS callee, id FROM namesakes GROUP BY id
)
SELECT count(*) AS possible,
       (SELECT json_group_array(json_object('callee', callee, 'id', id)) FROM (SELECT * FROM possible LIMIT :limit)) AS possible_calls
FROM possible WHERE :direction != 'outbound';

-- The tests that reach a change at any depth. A handler such as ПередКаждымТестом stands for all tests of its module.
-- @let if=compares,has_tests
WITH seeds(id) AS (
    SELECT value FROM json_each(:ids) UNION SELECT value FROM json_each(:user_ids)
), reached(id, hop) AS (
    SELECT id, 0 FROM seeds
    UNION ALL
    SELECT method_id, hop FROM blast_radius((SELECT json_group_array(id) FROM seeds), 1000000, 'inbound', :broken_calls)
), entered AS (
    SELECT e.method_id, e.event, e.bound_by, r.hop FROM reached r CROSS JOIN entry_points e ON e.method_id = r.id WHERE +e.kind = 'test'
), tests AS (
    SELECT t.method, t.root, t.rel_path, min(e.hop) AS hop
    FROM entered e CROSS JOIN entry_points t ON t.bound_by = e.bound_by
    WHERE +t.kind = 'test' AND +t.event = 'Test' AND (+t.method_id = e.method_id OR e.event != 'Test')
    GROUP BY +t.method_id ORDER BY hop, 1
)
SELECT json_group_array(json_object('test', method, 'hop', hop, 'root', root, 'rel_path', rel_path)) AS tests FROM tests;

-- @fields if=filters
SELECT iif(:has_tests, json_object('extensions', json_group_array(DISTINCT json_extract(value, '$.root')),
                                   'tests', json_group_array(json_extract(value, '$.test'))), NULL) AS yaxunit_filter,
       iif(:has_tests, 'Only known calls are followed: not subscriptions, events, or calls on values of unknown type.',
           'The index has no YAxUnit tests. Index the folder that holds their extension too; an index of an earlier release must be built again.')
           AS tests_hint
FROM json_each(coalesce(:tests, '[]'));

-- @fields
SELECT :base AS base, :merge_base AS merge_base, :total AS total,
       iif(:symbols, EXISTS (SELECT 1 FROM extension_overrides WHERE target_id IN (SELECT value FROM json_each(:ids))
                             OR target_method IN (SELECT json_extract(value, '$.method') FROM json_each(:changed))), NULL) AS has_overrides,
       CASE WHEN :files = '[]' THEN 'Git shows no change under the indexed folder since that commit.'
            WHEN :not_indexed THEN 'The index is older than ' || :not_indexed || ' of these methods, so their calls are not known. Run `gyrfalcon update`.'
       END AS hint,
       nullif(:possible, 0) AS possible_total,
       CASE WHEN :possible THEN '`total` counts known callers only. Calls that have a changed method''s name and no known target: '
                || :possible || '. They are in `possible_callers`.'
            WHEN :total = 0 AND :changed != '[]' AND :direction != 'outbound'
                THEN 'The index knows no other method that calls these. Code that computes a name still may: see dynamic_code in `coverage`.'
       END AS callers_hint,
       (SELECT 'Some changes could not be read, so the radius lacks them: see `not_compared`.'
        FROM json_each(:files) WHERE json_extract(value, '$.gap') NOT NULL) AS gap_hint,
       (SELECT 'The radius lists methods only. For what changed metadata does to forms, schemas and rights, call `impact` or run `gyrfalcon check`.'
        FROM json_each(:files) WHERE :symbols AND substr(json_extract(value, '$.path'), -4) IN ('.xml', '.mdo', 'form'))
           AS metadata_hint;

-- @table by_risk if=symbols share=4
SELECT 'CRITICAL' AS risk, :critical AS methods UNION ALL SELECT 'HIGH', :high UNION ALL SELECT 'MEDIUM', :medium
UNION ALL SELECT 'LOW', :total - :critical - :high - :medium;

-- @table files limit=limit
SELECT json_extract(value, '$.path') AS rel_path, json_extract(value, '$.change') AS change FROM json_each(:files);

-- @table not_compared optional limit=limit
SELECT json_extract(value, '$.path') AS rel_path, json_extract(value, '$.gap') AS cause FROM json_each(:files) WHERE cause NOT NULL;

-- An object is added or removed with its description; any other file of it changes it.
-- @table changed_metadata limit=limit
WITH file AS (
    SELECT json_extract(value, '$.path') AS rel_path, json_extract(value, '$.change') AS change FROM json_each(:files)
)
SELECT o.object, iif(count(DISTINCT f.change) = 1 AND max('/' || f.rel_path LIKE '%' || substr(o.object, instr(o.object, '.') + 1) || '.___'),
                     min(f.change), 'changed') AS change,
       count(*) AS files,
       (SELECT count(*) FROM metadata_references r WHERE r.target >= o.object AND r.target < o.object || '/') AS uses,
       (SELECT count(*) FROM modules m CROSS JOIN methods t ON t.module_id = m.id CROSS JOIN calls c ON c.callee_id = t.id
        WHERE m.object = o.object AND t.is_export AND +c.module_id != m.id) AS calls_into
FROM file f CROSS JOIN owner_of(f.rel_path) o
WHERE o.object NOT NULL AND f.rel_path NOT LIKE '%.bsl' AND f.rel_path NOT LIKE '%Module.txt'
GROUP BY o.object;

-- @table changed_methods if=symbols limit=limit share=4
WITH changed AS (
    SELECT json_extract(value, '$.method') AS method, json_extract(value, '$.module') AS module, json_extract(value, '$.change') AS change,
           json_extract(value, '$.rel_path') AS rel_path, json_extract(value, '$.line') AS line, json_extract(value, '$.method_id') AS id,
           json_extract(value, '$.signature_changed') AS signature_changed, json_extract(value, '$.renamed_to') AS renamed_to
    FROM json_each(:changed)
)
SELECT coalesce(method, module || ' (outside methods)') AS method, change, rel_path, line, signature_changed, renamed_to,
       EXISTS (SELECT 1 FROM extension_overrides o WHERE o.target_method = m.method)
           OR EXISTS (SELECT 1 FROM extension_overrides o WHERE o.target_id = m.id) AS has_overrides,
       (SELECT group_concat(DISTINCT kind) FROM entry_points e WHERE e.method_id = m.id) AS entered_by,
       json_array_length(:changed) AS _total
FROM changed m;

-- @table impacted if=symbols limit=limit share=3
SELECT json_extract(value, '$.method') AS method, json_extract(value, '$.hop') AS hop,
       CASE json_extract(value, '$.hop') WHEN 1 THEN 'CRITICAL' WHEN 2 THEN 'HIGH' WHEN 3 THEN 'MEDIUM' ELSE 'LOW' END AS risk,
       json_extract(value, '$.direction') AS direction, json_extract(value, '$.via') AS via, json_extract(value, '$.confidence') AS confidence,
       json_extract(value, '$.rel_path') AS rel_path, json_extract(value, '$.line') AS line, :total AS _total
FROM json_each(:shown) ORDER BY hop, rel_path, line;

-- @table impacted_by_file if=symbols compacts=impacted limit=200 share=3
SELECT json_extract(value, '$.rel_path') AS rel_path, json_extract(value, '$.hop') AS hop, json_extract(value, '$.methods') AS methods,
       :impacted_file_count AS _total
FROM json_each(:impacted_files);

-- @table tests if=symbols,has_tests limit=limit
SELECT json_extract(value, '$.test') AS test, json_extract(value, '$.hop') AS hop, json_extract(value, '$.rel_path') AS rel_path
FROM json_each(:tests);

-- @table possible_callers if=possible limit=limit
SELECT c.caller, json_extract(p.value, '$.callee') AS may_call, c.receiver, c.rel_path, c.line, :possible AS _total
FROM json_each(:possible_calls) p CROSS JOIN calls c ON c.id = json_extract(p.value, '$.id');

-- Once the index has lost an element, a bare `Имя` or `Объект.Имя` no longer leads to it. Only the text is left to go by.
-- @table possible_uses if=symbols,gone optional limit=limit
WITH gone(object, target, name) AS (
    SELECT object, target, substr(target, length(rtrim(target, replace(target, '.', ''))) + 1)
    FROM (SELECT json_extract(value, '$.object') AS object, json_extract(value, '$.target') AS target FROM json_each(:gone) LIMIT 100)
), near(object, place) AS (
    SELECT o.object, m.rel_path FROM (SELECT DISTINCT object FROM gone) o CROSS JOIN modules m ON m.object = o.object
    UNION
    SELECT o.object, r.method FROM (SELECT DISTINCT object FROM gone) o
    CROSS JOIN metadata_references r ON r.target >= o.object AND r.target < o.object || '/' WHERE +r.method_id NOT NULL
)
SELECT e.target AS element, g.method, g.rel_path, g.line
FROM gone e CROSS JOIN grep('\b' || iif(e.name GLOB '*[][()?*+|^${}\]*', '\b\B', e.name) || '\b') g
WHERE (e.object, g.rel_path) IN near OR (e.object, g.method) IN near;

-- @fields if=symbols,gone
SELECT 'Elements that the index no longer has: ' || json_array_length(:gone) || '. `impacted` misses their uses by a bare name or '
    || 'through a variable. `possible_uses` has the lines that spell '
    || iif(json_array_length(:gone) > 100, 'the names of the first 100', 'their names')
    || ', in the modules of the object and in methods that use it; `grep` finds any others.' AS removed_hint;
