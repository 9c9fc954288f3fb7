/*
description = "What extensions intercept, broken interceptors first."
profile = "all"
position = 0
budget = 4000000

[parameters]
filter = { type = "string" }
*/

-- @table interceptions limit=100000
SELECT o.extension, o.annotation, o.object, o.event, o.target_method, o.target_path, o.target_line, o.ext_method, o.ext_path, o.ext_line,
       o.rel_path || ':' || o.line AS address, EXISTS (SELECT 1 FROM roots WHERE name = o.extension AND base NOT NULL) AS has_base,
       o.is_stale, b.message AS problem
FROM extension_overrides o
LEFT JOIN (SELECT rel_path, line, min(message) AS message FROM broken_interceptors GROUP BY rel_path, line) b
  ON b.rel_path = o.rel_path AND b.line = o.line
WHERE :filter IS NULL OR printf('%s %s %s %s', o.extension, o.object, o.target_method, o.ext_method) LIKE '%' || :filter || '%'
ORDER BY problem IS NULL, o.object, o.target_method, o.extension, o.line;
