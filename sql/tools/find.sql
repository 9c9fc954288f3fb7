/*
description = """Find objects, methods and modules by a name, words or a task, in Russian or English; typos are forgiven. \
Call it first when you lack the exact name. kind=code searches method bodies and returns them."""
profile = "scout"
position = 2
budget = 9000

[parameters]
query = { type = "string", required = true }
kind = { type = "string", choices = ["any", "object", "method", "module", "code"], default = "any" }
semantic = { type = "boolean", default = true, description = "Also match by meaning" }
limit = { type = "integer", default = 20, minimum = 1, maximum = 500 }
*/

-- @let
SELECT :kind = 'code' AS is_code;

-- @table if=!is_code limit=limit
SELECT full_name, kind, round(score, 2) AS score, reason,
       trim(iif(name_match, printf('name %.2g ', name_match), '') || iif(synonym_match, printf('synonym %.2g ', synonym_match), '')
            || iif(bm25, printf('bm25 %.2g ', bm25), '') || iif(meaning, printf('meaning %.2g ', meaning), '')
            || iif(callers, printf('callers %.2g ', callers), '')
            || iif(rarity, printf('rarity %.1g ', rarity), '')
            || iif(usage, printf('usage %.1g degree %.1g', usage, degree), '')) AS signals,
       rel_path, line, summary, matches AS _total
FROM find(:query, :kind, :semantic);

-- Of a long body, the lines that match best. `read` gives all of it.
-- @table if=is_code limit=limit
SELECT full_name, round(score, 2) AS score, reason, rel_path, line, end_line, excerpt AS body, excerpt_line AS body_line,
       excerpt <> body AS body_truncated, matches AS _total
FROM find(:query, :kind, :semantic);

-- @fields if=!found
SELECT iif(:is_code, 'method bodies', 'names, synonyms and comments' || iif(:kind = 'any', '', ' of each ' || :kind)) AS searched,
       'Nothing has enough of these words. Try other words, another `kind`, or `grep` for exact text. '
           || '`coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=!found optional limit=5
SELECT full_name, kind, rel_path, line FROM near_names(iif(instr(trim(:query), ' '), NULL, :query));
