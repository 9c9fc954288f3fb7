/* After `facts.sql` has run for `old`, `new` and `ours`: fills `module_versions` with the modules whose texts differ. */

/* Extensions and external processors that the vendor does not ship are wholly ours, and are not compared. */
CREATE TEMP TABLE vendor_roots AS SELECT DISTINCT root_key FROM root_keys WHERE side <> 'ours';

CREATE TEMP TABLE module_ids AS
WITH listed (side, id, root, name, owner, is_read) AS (
  SELECT 'old', id, root, name, owner, lines NOT NULL FROM old.modules
  UNION ALL SELECT 'new', id, root, name, owner, lines NOT NULL FROM new.modules
  UNION ALL SELECT 'ours', id, root, name, owner, lines NOT NULL FROM ours.modules
)
SELECT k.root_key, m.name, min(m.is_read) AS is_read,
       CASE WHEN m.owner GLOB 'Configuration.*' THEN 'Configuration' ELSE m.owner END AS owner,
       max(CASE m.side WHEN 'old' THEN m.id END) AS old_id,
       max(CASE m.side WHEN 'new' THEN m.id END) AS new_id,
       max(CASE m.side WHEN 'ours' THEN m.id END) AS our_id
FROM listed m CROSS JOIN root_keys k ON k.side = m.side AND k.root = m.root
WHERE k.root_key IN vendor_roots
GROUP BY k.root_key, m.name;

/* A module that is missing is an empty one, since Designer writes no file for that. A module that came or went with its
   object is told by the object's row, unless we edited what the vendor removed. */
CREATE TEMP TABLE module_versions AS
SELECT * FROM (
  SELECT p.*,
         coalesce(o.text, '') <> coalesce(n.text, '') AS is_their_change,
         coalesce(o.text, '') <> coalesce(u.text, '') AS is_our_change,
         coalesce(n.text, '') = coalesce(u.text, '') AS is_same,
         coalesce(u.root, n.root, o.root) AS root, coalesce(u.rel_path, n.rel_path, o.rel_path) AS rel_path
  FROM module_ids p
  LEFT JOIN old.modules o ON o.id = p.old_id
  LEFT JOIN new.modules n ON n.id = p.new_id
  LEFT JOIN ours.modules u ON u.id = p.our_id
  WHERE p.is_read
    AND (p.our_id NOT NULL OR EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('ours', p.root_key, p.owner)))
    AND (p.old_id NOT NULL OR p.new_id NOT NULL
         OR EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('old', p.root_key, p.owner)))
)
WHERE is_their_change OR is_our_change;

/* The program fills these two: every module of ours as it is after the update, and what it could not merge. */
CREATE TEMP TABLE merged_modules (rel_path TEXT PRIMARY KEY, text TEXT);
CREATE TEMP TABLE conflicts (rel_path TEXT, name TEXT COLLATE bsl, old_text TEXT, new_text TEXT, our_text TEXT);
CREATE TEMP TABLE rebased_interceptors (root TEXT, rel_path TEXT, line INTEGER, name TEXT COLLATE bsl, target TEXT);
