/* After `facts.sql` has run for each version: fills `differences` with the facts that are not the same in all of them.
   Without an index of ours, `our_value` is the old one. */

CREATE TEMP TABLE has_ours AS SELECT EXISTS (SELECT 1 FROM root_keys WHERE side = 'ours') AS yes;

CREATE INDEX temp.gaps_path ON gaps (path);

CREATE TEMP TABLE not_compared (root_key TEXT, kind TEXT, name TEXT, PRIMARY KEY (root_key, kind, name)) WITHOUT ROWID;
INSERT OR IGNORE INTO not_compared
SELECT f.root_key, f.kind, f.name
FROM facts f CROSS JOIN root_keys k ON k.side = f.side AND k.root = f.root
WHERE f.value IS NULL
   OR EXISTS (SELECT 1 FROM gaps g WHERE g.path = substr(f.rel_path, length(k.prefix) + 1) AND g.root_key = f.root_key)
   OR (f.root_key, f.kind) IN (SELECT root_key, kind FROM gaps WHERE kind NOT NULL)
   OR (f.root_key, f.name) IN (SELECT root_key, name FROM gaps WHERE name NOT NULL);

CREATE TEMP TABLE differences AS
WITH side_by_side AS (
  SELECT root_key, kind, name, item,
         max(CASE side WHEN 'old' THEN value END) AS old_value,
         max(CASE side WHEN 'new' THEN value END) AS new_value,
         max(CASE WHEN side = 'ours' OR side = 'old' AND NOT yes THEN value END) AS our_value,
         max(CASE side WHEN 'new' THEN rel_path END) AS new_path, max(CASE side WHEN 'new' THEN line END) AS new_line,
         max(CASE side WHEN 'ours' THEN rel_path END) AS our_path, max(CASE side WHEN 'ours' THEN line END) AS our_line
  FROM facts, has_ours
  GROUP BY root_key, kind, name, item
  HAVING old_value IS NOT new_value OR old_value IS NOT our_value
), placed AS (
  SELECT d.*,
         EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('old', d.root_key, d.name)) AS in_old,
         EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('new', d.root_key, d.name)) AS in_new,
         EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('ours', d.root_key, d.name)) AS in_ours
  FROM side_by_side d
  WHERE NOT EXISTS (SELECT 1 FROM not_compared n WHERE (n.root_key, n.kind, n.name) = (d.root_key, d.kind, d.name))
)
/* A side's change in words: `+item`, `-item`, or `item: a → b`. NULL if that side left the fact alone or lacks the thing. */
SELECT *,
       CASE WHEN NOT in_new OR new_value IS old_value THEN NULL
            WHEN new_value IS NULL THEN '-' || item
            WHEN old_value IS NULL THEN '+' || item || coalesce(': ' || nullif(new_value, ''), '')
            WHEN kind IN ('template', 'help') THEN item || ' differs'
            ELSE item || ': ' || old_value || ' → ' || new_value END AS their_change,
       CASE WHEN NOT in_ours OR our_value IS old_value THEN NULL
            WHEN our_value IS NULL THEN '-' || item
            WHEN old_value IS NULL THEN '+' || item || coalesce(': ' || nullif(our_value, ''), '')
            WHEN kind IN ('template', 'help') THEN item || ' differs'
            ELSE item || ': ' || old_value || ' → ' || our_value END AS our_change
FROM placed;
