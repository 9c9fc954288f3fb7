/* After `changes.sql` and `differences.sql`: adds a change for each aspect of a thing that both versions have. */

INSERT INTO changes (change, is_breaking, name, kind, detail, is_public, root, rel_path, line)
SELECT d.kind || '_changed', 0, d.name, t.kind, group_concat(d.their_change, '; '), 1, t.root,
       coalesce(min(d.new_path), t.rel_path), coalesce(min(d.new_line), t.line)
FROM differences d CROSS JOIN things t ON (t.side, t.root_key, t.name) = ('new', d.root_key, d.name)
WHERE d.in_old AND d.their_change NOT NULL
  /* `changes.sql` has already compared the types of fields. */
  AND NOT EXISTS (SELECT 1 FROM changes c WHERE c.name = d.name AND c.change = 'type_changed' AND d.kind = 'type')
GROUP BY d.root_key, d.kind, d.name;
