/* Methods by the risk of changing them: `score` is complexity times the number of callers. */
SELECT full_name, object, complexity, caller_count, complexity * caller_count AS score, end_line - line + 1 AS lines, root, rel_path, line
FROM methods
