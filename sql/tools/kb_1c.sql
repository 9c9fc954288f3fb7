/*
description = """Search the configuration's own user help. \
Call it to learn what an object or form is for, or how users do a task. It is not the platform's syntax help."""
profile = "scout"
position = 1
project = "one"

[parameters]
query = { type = "string", required = true }
source_id = { type = "string", description = "Only this source of help" }
limit = { type = "integer", default = 8, minimum = 1, maximum = 50 }
full = { type = "boolean", default = false, description = "Whole pages, not excerpts" }
*/

-- @table if=!full limit=limit
SELECT title, object, excerpt, round(score, 2) AS score, rel_path, source_id, version,
       alternate_sources_text AS alternate_sources, matches AS _total
FROM help(:query, :source_id);

-- @table if=full limit=limit
SELECT title, object, substr(text, 1, 20000) AS text, length(text) > 20000 AS text_truncated, round(score, 2) AS score,
       rel_path, source_id, version, alternate_sources_text AS alternate_sources, matches AS _total
FROM help(:query, :source_id);

-- @fields if=!found
SELECT printf('%d pages of help, leaving out %d stubs', count(*) - total(is_stub), total(is_stub)) AS searched,
       iif(count(*) = total(is_stub),
           'This index has no help. `gyrfalcon kb sync` adds a source; `find` searches names and comments.',
           'No page has enough of these words. Try other words, or `find`. `coverage` lists the files that could not be read.') AS hint
FROM help_pages WHERE :source_id IS NULL OR source_id = :source_id;
