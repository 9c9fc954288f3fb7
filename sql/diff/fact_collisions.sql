/* After `used_by.sql`: adds the aspects that both we and the vendor changed. Taking the vendor's version would drop ours. */

INSERT INTO touched
SELECT d.kind || '_changed', 1, d.name, t.kind, NULL,
       'ours: ' || group_concat(d.our_change, '; ') || '. Theirs: ' || group_concat(d.their_change, '; '),
       'edit', d.name, t.root, coalesce(min(d.our_path), t.rel_path), coalesce(min(d.our_line), t.line)
FROM differences d CROSS JOIN things t ON (t.side, t.root_key, t.name) = ('ours', d.root_key, d.name)
WHERE d.in_old AND d.in_new AND d.new_value IS NOT d.our_value AND (SELECT is_same FROM release)
GROUP BY d.root_key, d.kind, d.name
HAVING count(d.our_change) > 0 AND count(d.their_change) > 0;
