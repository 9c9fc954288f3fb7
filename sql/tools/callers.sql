/*
description = """Who calls a method, or what it calls, through variables, callbacks and jobs too. \
Call it before you edit or delete a method."""
profile = "analysis"
position = 5

[parameters]
method = { type = "string", required = true, description = "A bare or full name" }
module = { type = "string", description = "Its module or path" }
direction = { type = "string", choices = ["in", "out", "both"], default = "in" }
depth = { type = "integer", default = 2, minimum = 1, maximum = 5 }
limit = { type = "integer", default = 100, minimum = 1 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- A name that both branches of an `#Если` define is one method here.
-- @let
SELECT count(DISTINCT m.module_id) AS places, count(*) AS definitions, json_group_array(m.id) AS ids, min(m.id) AS first_id,
       :direction != 'out' AS inbound, :direction != 'in' AS outbound
FROM resolve(:method, 'method', :module) r CROSS JOIN methods m ON m.id = r.id;

-- @refuse limit=20
SELECT :places || ' modules have that method. Pass one full name, or its path as `module`.', full_name, root, rel_path, line,
       :definitions AS _total
FROM resolve(:method, 'method', :module) WHERE :places > 1;

-- @fields if=!places
SELECT 0 AS found, 'method ' || :method || coalesce(' in ' || :module, '') AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=!places
SELECT full_name, rel_path, line FROM near_names(:method, 'method');

-- @fields if=places
SELECT full_name AS method, rel_path, line, signature,
       iif(:inbound, (SELECT coalesce(sum(sites), 0) FROM argument_counts(:ids)), NULL) AS call_sites,
       (SELECT 1 FROM extension_overrides WHERE target_id IN (SELECT value FROM json_each(:ids))) AS has_overrides
FROM methods WHERE id = :first_id;

-- @table callers if=places,inbound limit=limit share=4
SELECT method, hop, iif(hop > 1, via, NULL) AS via, kind, resolution, confidence, rel_path, line, sites,
       iif(method_id IS NULL, 'module_body', (SELECT group_concat(DISTINCT kind) FROM entry_points e WHERE e.method_id = w.method_id))
           AS entered_by,
       total AS _total
FROM blast_radius(:ids, :depth) w;

-- Of over 1,000 callers, only the direct ones are grouped.
-- @let if=places,inbound
SELECT coalesce(:callers_total, (SELECT total FROM blast_radius(:ids, :depth) LIMIT 1)) > 1000 AS is_hub;

-- @table callers_by_file if=is_hub compacts=callers limit=100 share=8
SELECT 1 AS hop, rel_path, methods, callers_text AS methods_text, total AS _total FROM calling_modules(:ids);

-- Each caller as `Name:line`, the line of its call.
-- @table callers_by_file if=places,inbound,!is_hub compacts=callers limit=100 share=8
WITH by_file AS (
    SELECT hop, rel_path, count(*) AS methods, group_concat(method || ':' || line, ', ') AS places, count(*) OVER () AS files
    FROM blast_radius(:ids, :depth) GROUP BY hop, rel_path ORDER BY hop, rel_path
), first_four AS (
    SELECT *, regexp_extract(places, '^[^,]+(,[^,]+){0,3}') AS shown, regexp_extract(places, '^[^:]*[.]') AS module FROM by_file
)
SELECT hop, rel_path, methods, replace(shown, coalesce(module, ''), '') || iif(methods > 4, ', …', '') AS methods_text, files AS _total
FROM first_four;

-- @table entry_points if=places,inbound limit=20
SELECT e.kind, e.event, e.bound_by, e.rel_path, e.line FROM json_each(:ids) i CROSS JOIN entry_points e ON e.method_id = i.value;

-- Calls that have its name and no known target. They may or may not be calls of it.
-- @table unresolved_namesakes if=places,inbound limit=10
SELECT c.caller, c.receiver, c.resolution, c.arg_count, c.rel_path, c.line
FROM methods m CROSS JOIN calls c ON c.callee_name = m.name
WHERE m.id = :first_id AND (m.is_export OR m.module LIKE '%Form.%') AND (m.is_export OR +c.kind = 'callback')
  AND +c.callee_id IS NULL AND +c.resolution IN ('platform_var', 'unknown');

-- @fields if=places,inbound,!found
SELECT 'The index knows no other method that calls it. Code that computes a name still may: see dynamic_code in `coverage`.' AS hint;

-- @table callees if=places,outbound limit=limit share=4
SELECT method, hop, iif(hop > 1, via, NULL) AS via, kind, resolution, confidence, rel_path, line, sites, total AS _total
FROM callees(:ids, :depth);

-- @table callees_by_module if=places,outbound compacts=callees limit=200 share=8
SELECT w.hop, m.module, count(*) AS methods, group_concat(m.name, ', ') AS names_text
FROM callees(:ids, :depth) w CROSS JOIN methods m ON m.id = w.method_id
GROUP BY w.hop, +m.module_id ORDER BY w.hop, m.module;

-- @table calls_without_target if=places,outbound optional
SELECT c.resolution, count(*) AS sites, substr(group_concat(DISTINCT c.callee_name), 1, 200) AS first_names_text
FROM json_each(:ids) i CROSS JOIN calls c ON c.caller_id = i.value
WHERE +c.callee_id IS NULL AND +c.resolution IN ('unknown', 'external', 'platform_var') GROUP BY +c.resolution;
