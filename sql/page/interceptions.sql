/*
description = "What extensions intercept."
profile = "all"
position = 0
budget = 4000000

[parameters]
filter = { type = "string" }
*/

-- @table interceptions limit=1000
SELECT extension, annotation, object, event, target_method, target_path, target_line, ext_method, ext_path, ext_line,
       rel_path || ':' || line AS address, EXISTS (SELECT 1 FROM roots WHERE name = extension AND base NOT NULL) AS has_base
FROM extension_overrides
WHERE :filter IS NULL OR printf('%s %s %s %s', extension, object, target_method, ext_method) LIKE '%' || :filter || '%'
ORDER BY object, target_method, extension, line;
