/*
description = "The method at a line of a module with its neighbours, or else the lines around it and the module's outline."
profile = "all"
position = 0
budget = 4000000

[parameters]
path = { type = "string", required = true }
line = { type = "integer" }
*/

-- @let
SELECT id AS module_id, (SELECT min(id) FROM methods WHERE module_id = m.id AND end_line >= :line
                         AND end_line - (length(body) - length(replace(body, char(10), ''))) <= :line) AS method_id
FROM modules m WHERE rel_path = :path;

-- @refuse if=!module_id
SELECT :path || ' is not a module of this index.';

-- @fields if=!method_id
SELECT name AS module, object, (SELECT min(detail) FROM coverage WHERE rel_path = :path AND line IS NULL) AS gaps
FROM modules WHERE id = :module_id;

-- @table around if=!method_id,line limit=100
SELECT line, text FROM grep('^', 0, :path) WHERE rel_path = :path AND line BETWEEN :line - 10 AND :line + 10;

-- @table outline if=!method_id limit=5000
SELECT name, line, end_line - line + 1 AS lines, directive, is_export, caller_count FROM methods WHERE module_id = :module_id;

-- @fields if=method_id
SELECT name, module, directive, is_export, is_deprecated, doc, body,
       end_line - (length(body) - length(replace(body, char(10), ''))) AS first_line,
       (SELECT count(*) FROM calls WHERE callee_name = m.name AND +callee_id IS NULL
        AND (m.is_export OR +kind = 'callback' AND m.module LIKE '%Form.%') AND +resolution IN ('platform_var', 'unknown'))
           AS namesakes
FROM methods m WHERE id = :method_id;

-- @table entries if=method_id
SELECT kind, event, bound_by FROM entry_points WHERE method_id = :method_id;

-- @table callers if=method_id limit=200
WITH firsts AS (SELECT id, min(line) FROM calls WHERE callee_id = :method_id GROUP BY module_id, caller_id)
SELECT c.caller AS method, c.rel_path, c.line, c.kind, (SELECT count(*) FROM firsts) AS _total
FROM firsts f CROSS JOIN calls c ON c.id = f.id;

-- @table callees if=method_id limit=200
SELECT m.full_name AS method, m.rel_path, m.line, c.kind, min(c.line) AS at
FROM calls c JOIN methods m ON m.id = c.callee_id WHERE c.caller_id = :method_id GROUP BY m.id ORDER BY at;

-- @table links if=method_id limit=5000
SELECT c.line AS at, c.callee_name AS name, m.rel_path, m.line
FROM calls c JOIN methods m ON m.id = c.callee_id WHERE c.caller_id = :method_id;
