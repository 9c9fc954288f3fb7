/*
description = """What the index does not know: files it could not read, and the share of calls it resolved. \
Call it before concluding that something is absent or unused."""
profile = "scout"
position = 15
*/

-- @table roots
SELECT name, kind, format, rel_path, version FROM roots;

-- @table resolutions
SELECT resolution, is_resolvable, count(*) AS calls, count(callee_id) AS with_target FROM calls GROUP BY resolution;

-- @fields
SELECT count(*) AS calls,
       round(1.0 * count(callee_id) / sum(is_resolvable), 4) AS resolved_share_of_resolvable,
       round(1.0 * count(callee_id) / count(*), 4) AS resolved_share_of_all,
       round(1.0 * (SELECT count(*) FROM calls WHERE resolution = 'platform_var') / count(*), 4) AS platform_var_share,
       (SELECT count(*) FROM calls c WHERE resolution = 'platform_var'
           AND callee_name IN (SELECT name FROM methods WHERE is_export = 1)) AS platform_var_named_like_an_export
FROM calls;

-- @table gaps
SELECT issue, count(*) AS count, min(rel_path) AS example_path, line, subject, detail FROM coverage GROUP BY issue;

-- @fields
SELECT 'platform_var calls are on values of unknown type and may hide edges. The `coverage` table lists every gap.'
    AS hint;
