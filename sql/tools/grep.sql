/*
description = """Search the text of all modules for a literal or a regex, line by line; each hit names its method. \
Call it instead of ripgrep. For who calls a method, use `callers`."""
profile = "scout"
position = 13

[parameters]
pattern = { type = "string", required = true }
module = { type = "string", description = "A module, an object or part of a path" }
case_sensitive = { type = "boolean", default = false }
literal = { type = "boolean", default = false, description = "Plain text, not a regex" }
code = { type = "boolean", default = false, description = "The pattern is BSL with holes: $X.Вставить($$$)" }
limit = { type = "integer", default = 50, minimum = 1, maximum = 2000 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- @let
SELECT :literal OR is_literal AS as_text,
       iif(is_literal AND NOT :literal, 'As a regular expression the pattern matches nothing, so it was taken as plain text.', NULL) AS note
FROM (SELECT CASE WHEN :literal OR :code OR :pattern NOT GLOB '*[][()?*+|^${}\]*' THEN 0
                  WHEN EXISTS (SELECT 1 FROM grep(:pattern, :case_sensitive, :module, 0)) THEN 0
                  ELSE EXISTS (SELECT 1 FROM grep(:pattern, :case_sensitive, :module, 1)) END AS is_literal);

-- The text is searched once, and both tables read `hits`. It has the first 500 at least, so that they can be counted by file.
-- @let if=code
WITH hit AS (
    SELECT rel_path, line, iif(length(text) <= 240, text, substr(text, 1, 240) || '…') AS text, method, row_number() OVER () AS position
    FROM match_code(:pattern, :module)
)
SELECT count(*) AS total, count(*) <= max(:limit, 500) AS has_all,
       json_group_array(json_object('rel_path', rel_path, 'line', line, 'text', text, 'method', method))
           FILTER (WHERE position <= max(:limit, 500)) AS hits
FROM hit;

-- @let if=!code
WITH hit AS (
    SELECT rel_path, line, method, total,
           iif(length(text) <= 240, trim(text, ' ' || char(9)),
               iif(col > 81, '…', '') || substr(text, max(col - 80, 1), 240) || iif(max(col - 80, 1) + 240 <= length(text), '…', '')) AS text
    FROM grep(:pattern, :case_sensitive, :module, :as_text, max(:limit, 500))
)
SELECT max(total) AS total, max(total) = count(*) AS has_all,
       json_group_array(json_object('rel_path', rel_path, 'line', line, 'text', text, 'method', method)) AS hits
FROM hit;

-- @table limit=limit
SELECT json_extract(value, '$.rel_path') AS rel_path, json_extract(value, '$.line') AS line, json_extract(value, '$.text') AS text,
       json_extract(value, '$.method') AS method, :total AS _total
FROM json_each(:hits);

-- @table by_file if=has_all compacts=rows limit=200
SELECT json_extract(value, '$.rel_path') AS rel_path, count(*) AS hits FROM json_each(:hits) GROUP BY 1 ORDER BY 2 DESC, 1;

-- @fields
SELECT :note AS note,
       (SELECT nullif(count(*), 0) FROM coverage c WHERE issue IN ('protected_module', 'unreadable', 'too_large')
        AND EXISTS (SELECT 1 FROM modules m WHERE m.rel_path = c.rel_path)) AS modules_without_text;

-- @fields if=!found
SELECT coalesce('the modules of ' || :module, 'all ' || (SELECT count(*) FROM modules) || ' modules') AS searched,
       iif(:code, 'No code matches. ', 'No line matches. ') || 'XML is not searched: use `find` or `object` for metadata. '
           || '`coverage` lists the files that could not be read.' AS hint;
