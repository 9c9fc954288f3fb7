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
*/

-- @let
SELECT :literal OR is_literal AS as_text,
       iif(is_literal AND NOT :literal, 'As a regular expression the pattern matches nothing, so it was taken as plain text.', NULL) AS note
FROM (SELECT CASE WHEN :literal OR :code OR :pattern NOT GLOB '*[][()?*+|^${}\]*' THEN 0
                  WHEN EXISTS (SELECT 1 FROM grep(:pattern, :case_sensitive, :module, 0)) THEN 0
                  ELSE EXISTS (SELECT 1 FROM grep(:pattern, :case_sensitive, :module, 1)) END AS is_literal);

-- @table if=code limit=limit
SELECT rel_path, line, iif(length(text) <= 240, text, substr(text, 1, 240) || '…') AS text, method
FROM match_code(:pattern, :module);

-- @table if=!code limit=limit
SELECT rel_path, line,
       iif(length(text) <= 240, trim(text, ' ' || char(9)),
           iif(col > 81, '…', '') || substr(text, max(col - 80, 1), 240) || iif(max(col - 80, 1) + 240 <= length(text), '…', '')) AS text,
       method, total AS _total
FROM grep(:pattern, :case_sensitive, :module, :as_text, :limit);

-- @fields
SELECT :note AS note,
       (SELECT nullif(count(*), 0) FROM coverage c WHERE issue IN ('protected_module', 'unreadable', 'too_large')
        AND EXISTS (SELECT 1 FROM modules m WHERE m.rel_path = c.rel_path)) AS modules_without_text;

-- @fields if=!found
SELECT coalesce('the modules of ' || :module, 'all ' || (SELECT count(*) FROM modules) || ' modules') AS searched,
       iif(:code, 'No code matches. ', 'No line matches. ') || 'XML is not searched: use `find` or `object` for metadata. '
           || '`coverage` lists the files that could not be read.' AS hint;
