/*
description = "The method at a line of a module with its neighbours, or else the module's outline and what its body calls."
profile = "all"
position = 0
budget = 4000000

[parameters]
path = { type = "string" }
method = { type = "string" }
line = { type = "integer" }
*/

-- A path of calls names its methods, and not their files. The line tells a base's method from an extension's namesake.
-- @let if=!path
SELECT rel_path AS path, coalesce(:line, line) AS line FROM methods WHERE full_name = :method ORDER BY :line NOT BETWEEN line AND end_line;

-- @let
SELECT id AS module_id, (SELECT min(id) FROM methods WHERE module_id = m.id AND end_line >= :line
                         AND (line <= :line OR line - :line < 10 AND end_line - (length(body) - length(replace(body, char(10), ''))) <= :line))
                            AS method_id
FROM modules m WHERE rel_path = :path;

-- @refuse if=!path
SELECT coalesce(:method, 'The method') || ' is not in the index.';

-- A file that is no module has only these two.
-- @fields
SELECT :path AS path, coalesce((SELECT owner FROM modules WHERE id = :module_id), (SELECT object FROM owner_of(:path))) AS object;

-- @fields if=module_id
SELECT name AS module, root, lines, (SELECT min(detail) FROM coverage WHERE rel_path = :path AND line IS NULL) AS gaps,
       (SELECT coalesce(max(end_line), 0) + 1 FROM methods WHERE module_id = :module_id) AS body_line
FROM modules WHERE id = :module_id;

-- Counting callers takes most of the time, so only the first page's are counted.
-- @table outline if=module_id,!method_id limit=25
SELECT name, line, end_line - line + 1 AS lines, directive, is_export, caller_count,
       id IN (SELECT target_id FROM extension_overrides) AS is_intercepted,
       (SELECT count(*) FROM methods WHERE module_id = :module_id) AS _total
FROM methods WHERE module_id = :module_id;

-- A name that both branches of an `#Если` define is one method to its callers.
-- @let if=method_id
SELECT json_group_array(id) AS ids, min(name) AS name, max(is_export) AS is_export, min(module) LIKE '%Form.%' AS is_of_form FROM methods
WHERE module_id = :module_id AND +name = (SELECT name FROM methods WHERE id = :method_id);

-- @fields if=method_id
SELECT name, directive, is_export, is_deprecated, doc, body,
       end_line - (length(body) - length(replace(body, char(10), ''))) AS first_line
FROM methods WHERE id = :method_id;

-- @table interceptions if=method_id optional
SELECT annotation, event, target_method, ext_method, ext_path, ext_line, root, rel_path || ':' || line AS address,
       ext_id = :method_id AS is_interceptor
FROM extension_overrides WHERE target_id IN (SELECT value FROM json_each(:ids)) OR ext_id = :method_id;

-- @table entries if=method_id
SELECT kind, event, bound_by, root, rel_path, line FROM entry_points WHERE method_id = :method_id;

-- @table callers if=method_id
SELECT method, rel_path, line, kind, sites, root, total AS _total FROM blast_radius(:ids, 1);

-- @table possibleCallers if=method_id optional
SELECT caller AS method, root, rel_path, line FROM calls
WHERE callee_name = :name AND (:is_export OR :is_of_form AND +kind = 'callback')
  AND +callee_id IS NULL AND +resolution IN ('platform_var', 'unknown');

-- @table callees if=method_id
SELECT m.full_name AS method, m.rel_path, m.line, c.kind, min(c.line) AS at, m.root
FROM calls c CROSS JOIN methods m ON m.id = c.callee_id WHERE c.caller_id = :method_id GROUP BY m.id ORDER BY at;

-- @table links if=method_id limit=100000
SELECT c.line AS at, c.callee_name AS name, m.rel_path, m.line
FROM calls c CROSS JOIN methods m ON m.id = c.callee_id WHERE c.caller_id = :method_id;

-- @table links if=module_id,!method_id limit=100000
SELECT c.line AS at, c.callee_name AS name, m.rel_path, m.line
FROM calls c CROSS JOIN methods m ON m.id = c.callee_id WHERE c.module_id = :module_id AND +c.caller_id IS NULL;

-- The last two steps are for clients of the first release.
-- @fields if=method_id
SELECT count(*) AS namesakes FROM calls
WHERE callee_name = :name AND (:is_export OR :is_of_form AND +kind = 'callback')
  AND +callee_id IS NULL AND +resolution IN ('platform_var', 'unknown');

-- @table around if=module_id,!method_id,line limit=100
SELECT line, text FROM grep('^', 0, :path) WHERE rel_path = :path AND line BETWEEN :line - 10 AND :line + 10;
