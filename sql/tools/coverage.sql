/*
description = """What the index does not know: files it could not read, and the share of calls it resolved. \
Call it before concluding that something is absent or unused."""
profile = "scout"
position = 15
*/

-- @table roots
SELECT name, kind, format, rel_path, version FROM roots;

-- @table resolutions
SELECT resolution, is_resolvable, calls, with_target FROM call_counts();

-- @fields
SELECT ifnull(sum(calls), 0) AS calls,
       round(1.0 * sum(with_target) / sum(calls * is_resolvable), 4) AS resolved_share_of_resolvable,
       round(1.0 * sum(with_target) / sum(calls), 4) AS resolved_share_of_all,
       round(1.0 * sum(calls * (resolution = 'platform_var')) / sum(calls), 4) AS platform_var_share,
       ifnull(sum(named_like_an_export), 0) AS platform_var_named_like_an_export
FROM call_counts();

-- @table gaps
SELECT issue, count, example_path, line, subject, detail FROM gap_counts();

-- @fields
SELECT 'platform_var calls are on values of unknown type and may hide edges. The `coverage` table lists every gap.'
    AS hint;
