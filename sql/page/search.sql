/*
description = "The matches of a query, best first."
profile = "all"
position = 0
budget = 4000000

[parameters]
query = { type = "string", required = true }
*/

-- @table found
SELECT full_name, kind, reason, rel_path, line, kind IN ('method', 'module') AS is_bsl,
       iif(kind = 'object', (SELECT max(synonym) FROM metadata WHERE full_name = f.full_name), NULL) AS synonym, summary, root,
       matches AS _total
FROM find(:query) f;
