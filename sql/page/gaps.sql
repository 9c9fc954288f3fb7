/*
description = "The kinds of coverage gaps, or the gaps of one kind."
profile = "all"
position = 0
budget = 4000000

[parameters]
issue = { type = "string" }
*/

-- @table issues if=!issue
SELECT issue, count FROM gap_counts();

-- @table gaps if=issue
SELECT subject, detail, rel_path, line, root, (SELECT count FROM gap_counts() WHERE issue = :issue) AS _total
FROM coverage WHERE issue = :issue;
