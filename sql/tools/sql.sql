/*
description = """Run one read-only SQLite statement over the index. Use it for any question that the other tools \
do not answer; call `schema` first. Names compare without case, and LIKE does too."""
profile = "all"
position = 16
seconds = 5

[parameters]
query = { type = "string", required = true, description = "One SELECT" }
limit = { type = "integer", default = 200, minimum = 1, maximum = 2000 }
*/

-- @table statement=query limit=limit

-- @fields if=!found
SELECT 'No row matches. Absence is not proof: `coverage` lists what the index does not know.' AS hint;
