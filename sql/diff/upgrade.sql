/* After `differences.sql`, `module_versions.sql`, the merge of modules and `used_by.sql`: fills `upgrade`. */

CREATE TEMP TABLE upgrade (
  state TEXT, kind TEXT, name TEXT COLLATE bsl, our_change TEXT, their_change TEXT, root TEXT, rel_path TEXT, line INTEGER
);

/* Modules, by their whole text. */
INSERT INTO upgrade
SELECT CASE WHEN NOT is_our_change THEN 'theirs' WHEN NOT is_their_change THEN 'ours' WHEN is_same THEN 'same'
            WHEN rel_path IN (SELECT rel_path FROM conflicts) THEN 'conflict' ELSE 'merges' END,
       'module', name,
       CASE WHEN NOT is_our_change THEN NULL WHEN our_id IS NULL THEN 'removed' WHEN old_id IS NULL THEN 'added' ELSE 'edited' END,
       CASE WHEN NOT is_their_change THEN NULL WHEN new_id IS NULL THEN 'removed' WHEN old_id IS NULL THEN 'added' ELSE 'edited' END,
       root, rel_path, 1
FROM module_versions;

/* Methods, by their header and code. Comments and layout are no change of a method. */
INSERT INTO upgrade
WITH listed (module, side, name, code, root, rel_path, line) AS (
  SELECT v.rowid, 'old', m.full_name, printf('%s %s %s', m.directive, m.signature, m.body_hash), m.root, m.rel_path, m.line
  FROM module_versions v CROSS JOIN old.methods m ON m.module_id = v.old_id
  UNION ALL
  SELECT v.rowid, 'new', m.full_name, printf('%s %s %s', m.directive, m.signature, m.body_hash), m.root, m.rel_path, m.line
  FROM module_versions v CROSS JOIN new.methods m ON m.module_id = v.new_id
  UNION ALL
  SELECT v.rowid, 'ours', m.full_name, printf('%s %s %s', m.directive, m.signature, m.body_hash), m.root, m.rel_path, m.line
  FROM module_versions v CROSS JOIN ours.methods m ON m.module_id = v.our_id
), side_by_side AS (
  SELECT module, name,
         group_concat(CASE side WHEN 'old' THEN code END) COLLATE bsl AS old_code,
         group_concat(CASE side WHEN 'new' THEN code END) COLLATE bsl AS new_code,
         group_concat(CASE side WHEN 'ours' THEN code END) COLLATE bsl AS our_code,
         min(CASE side WHEN 'ours' THEN line END) AS our_line
  FROM (SELECT * FROM listed ORDER BY module, side, line LIMIT -1)
  GROUP BY module, name COLLATE bsl
)
SELECT CASE WHEN (v.rel_path, m.name) IN (SELECT rel_path, name FROM conflicts) THEN 'conflict'
            WHEN our_code IS old_code THEN 'theirs' WHEN new_code IS old_code THEN 'ours' WHEN new_code IS our_code THEN 'same'
            /* It may lie inside a conflict of the lines between methods. */
            WHEN EXISTS (SELECT 1 FROM conflicts c WHERE c.rel_path = v.rel_path AND c.name = v.name
                           AND instr(c.our_text || c.new_text, ' ' || substr(m.name, length(v.name) + 2) || '(')) THEN 'conflict'
            ELSE 'merges' END AS state,
       'method', m.name,
       CASE WHEN our_code IS old_code THEN NULL WHEN our_code IS NULL THEN 'removed' WHEN old_code IS NULL THEN 'added' ELSE 'edited' END,
       CASE WHEN new_code IS old_code THEN NULL WHEN new_code IS NULL THEN 'removed' WHEN old_code IS NULL THEN 'added' ELSE 'edited' END,
       v.root, v.rel_path, m.our_line
FROM side_by_side m CROSS JOIN module_versions v ON v.rowid = m.module
WHERE old_code IS NOT new_code OR old_code IS NOT our_code OR state = 'conflict';

/* A method in conflict where a side's code did not change differs there in comments or layout. */
UPDATE upgrade SET our_change = coalesce(our_change, 'comments or layout'), their_change = coalesce(their_change, 'comments or layout')
WHERE kind = 'method' AND state = 'conflict';

/* Our lines can outlive the vendor's removal of their method only if its text is still there under another name. */
UPDATE upgrade SET their_change = 'renamed' WHERE kind = 'method' AND state = 'merges' AND their_change = 'removed';

/* Objects and their elements. One that came or went with its parent is not listed. */
INSERT INTO upgrade
WITH presence AS (
  SELECT root_key, name, max(kind) AS kind, max(parent) AS parent,
         max(side = 'old') AS in_old, max(side = 'new') AS in_new, max(side = 'ours') AS in_ours
  FROM things WHERE root_key IN vendor_roots AND kind <> 'StandardAttribute'
  GROUP BY root_key, name HAVING count(*) < 3
), placed AS (
  SELECT p.*,
         parent IS NULL OR EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('old', p.root_key, p.parent)) AS old_has_parent,
         parent IS NULL OR EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('new', p.root_key, p.parent)) AS new_has_parent,
         parent IS NULL OR EXISTS (SELECT 1 FROM things t WHERE (t.side, t.root_key, t.name) = ('ours', p.root_key, p.parent)) AS ours_has_parent
  FROM presence p
)
SELECT CASE WHEN in_new = in_ours THEN 'same' WHEN in_ours = in_old THEN 'theirs'
            WHEN NOT new_has_parent THEN 'conflict' ELSE 'ours' END,
       CASE WHEN p.parent IS NULL THEN 'object' ELSE 'element' END, p.name,
       CASE in_ours - in_old WHEN 1 THEN 'added' WHEN -1 THEN 'removed' END,
       CASE WHEN NOT new_has_parent THEN 'removed its parent' WHEN in_new > in_old THEN 'added' WHEN in_new < in_old THEN 'removed' END,
       t.root, t.rel_path, t.line
FROM placed p
CROSS JOIN things t ON (t.side, t.root_key, t.name) = (CASE WHEN in_ours THEN 'ours' WHEN in_new THEN 'new' ELSE 'old' END, p.root_key, p.name)
CROSS JOIN root_keys k ON k.side = t.side AND k.root = t.root
WHERE ours_has_parent AND (old_has_parent OR new_has_parent) AND (new_has_parent OR in_ours > in_old)
  AND NOT EXISTS (SELECT 1 FROM gaps g WHERE g.path = substr(t.rel_path, length(k.prefix) + 1) AND g.root_key = p.root_key)
  AND NOT EXISTS (SELECT 1 FROM gaps g WHERE g.path IS NULL AND g.root_key = p.root_key AND p.name GLOB g.name || '.*');

/* Aspects: properties, types, content, rights and the rest. Changes of different items merge. */
INSERT INTO upgrade
WITH judged AS (
  SELECT root_key, kind, name, in_new,
         max(our_change NOT NULL AND their_change IS NULL) AS has_only_ours,
         max(their_change NOT NULL AND our_change IS NULL) AS has_only_theirs,
         max(our_change NOT NULL AND their_change NOT NULL AND our_value IS NOT new_value) AS has_clash,
         max(old_value NOT NULL AND (our_value IS NULL OR new_value IS NULL)) AS has_removal,
         group_concat(our_change, '; ') AS our_change, group_concat(their_change, '; ') AS their_change,
         min(our_path) AS our_path, coalesce(min(CASE WHEN our_change NOT NULL THEN our_line END), min(our_line)) AS our_line
  FROM differences
  WHERE in_ours AND (in_old OR in_new) AND root_key IN vendor_roots
  GROUP BY root_key, kind, name
)
SELECT CASE WHEN has_clash OR NOT in_new THEN 'conflict'
            /* Two types that each replace a field's old one are no union. */
            WHEN has_only_ours AND has_only_theirs AND has_removal AND j.kind = 'type' AND t.kind <> 'DefinedType' THEN 'conflict'
            WHEN has_only_ours AND has_only_theirs THEN 'merges'
            WHEN has_only_ours THEN 'ours' WHEN has_only_theirs THEN 'theirs' ELSE 'same' END,
       CASE WHEN j.kind = 'type' AND t.kind = 'DefinedType' THEN 'defined_type' ELSE j.kind END, j.name,
       our_change, CASE WHEN in_new THEN their_change ELSE 'removed' END,
       t.root, coalesce(our_path, t.rel_path), coalesce(our_line, t.line)
FROM judged j CROSS JOIN things t ON (t.side, t.root_key, t.name) = ('ours', j.root_key, j.name)
WHERE coalesce(our_change, their_change) NOT NULL;

INSERT INTO upgrade (state, kind, name, our_change, root, rel_path)
SELECT 'ours', r.kind, r.name, 'added', r.name, r.rel_path
FROM ours.roots r CROSS JOIN root_keys k ON k.side = 'ours' AND k.root = r.name
WHERE k.root_key NOT IN vendor_roots AND r.format <> 'loose';

INSERT INTO upgrade
SELECT CASE WHEN (rel_path, name) IN (SELECT rel_path, name FROM conflicts) THEN 'conflict' ELSE 'merges' END,
       'interceptor', name, 'copies ' || target, 'edited', root, rel_path, line
FROM rebased_interceptors;

/* Our own lines that the vendor's changes break. Rights and subsystems lose a removed object by themselves. */
INSERT INTO upgrade
SELECT DISTINCT 'conflict', CASE used_as WHEN 'call' THEN 'call' WHEN 'interception' THEN 'interceptor' ELSE 'use' END,
       used_by, CASE used_as WHEN 'call' THEN 'calls ' WHEN 'interception' THEN 'intercepts ' ELSE 'uses ' END || name,
       change || coalesce(': ' || detail, ''), root, rel_path, line
FROM touched
WHERE is_breaking AND used_as NOT IN ('edit', 'right', 'subsystem')
  AND NOT (used_as = 'interception' AND (rel_path, used_by) IN (SELECT rel_path, name FROM rebased_interceptors));

/* The states in the order of every listing: what needs a person comes first. */
CREATE TEMP TABLE upgrade_states (state TEXT PRIMARY KEY, position INTEGER);
INSERT INTO upgrade_states VALUES ('conflict', 1), ('merges', 2), ('ours', 3), ('same', 4), ('theirs', 5);

CREATE TEMP VIEW upgrade_rows AS
SELECT u.* FROM upgrade u JOIN upgrade_states s USING (state) ORDER BY s.position, u.kind, u.name, u.rel_path, u.line;
