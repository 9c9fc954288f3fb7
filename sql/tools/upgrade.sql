/*
description = "Plan a vendor update from three projects: what we customised, what merges and what conflicts or breaks. With `name`, a conflict's three texts."
profile = "analysis"
position = 21
seconds = 300
project = "one"
manages = "upgrade"

[parameters]
old = { type = "string", required = true, description = "The vendor's version that `project` began as" }
new = { type = "string", description = "The vendor's next version" }
state = { type = "string", choices = ["conflict", "merges", "ours", "same", "theirs"] }
name = { type = "string" }
offset = { type = "integer", default = 0, minimum = 0 }
limit = { type = "integer", default = 50, minimum = 1 }
*/

-- These steps read the temporary tables that `sql/diff/upgrade.sql` has filled.
-- @table counts
SELECT state, sum(count) AS count, group_concat(kind || ' ' || count, ', ') AS kinds
FROM (SELECT state, kind, count(*) AS count FROM upgrade GROUP BY 1, 2) JOIN upgrade_states USING (state)
GROUP BY state ORDER BY position;

-- @table changes limit=limit offset=offset
SELECT state, kind, name,
       CASE WHEN :name IS NULL AND length(our_change) > 120 THEN substr(our_change, 1, 120) || '… (pass `name` for all)' ELSE our_change END AS our_change,
       CASE WHEN :name IS NULL AND length(their_change) > 120 THEN substr(their_change, 1, 120) || '… (pass `name` for all)' ELSE their_change END AS their_change,
       rel_path, line
FROM upgrade_rows
WHERE (:name IS NULL OR name = :name) AND coalesce(state = :state, :name NOT NULL OR state <> 'theirs');

-- @table texts if=name optional
SELECT old_text, new_text, our_text FROM conflicts WHERE name = :name;
