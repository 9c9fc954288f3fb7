/* Compares the indexes attached as `old` and `new`, and fills the temporary table `changes`. */

/* An only configuration is the same root in both, whatever it is called. */
CREATE TEMP TABLE root_pairs AS
SELECT o.name AS old_root, n.name AS new_root
FROM old.roots o LEFT JOIN new.roots n
  ON n.name = o.name
  OR o.kind = 'configuration' AND n.kind = 'configuration'
     AND (SELECT count(*) FROM old.roots WHERE kind = 'configuration') = 1
     AND (SELECT count(*) FROM new.roots WHERE kind = 'configuration') = 1;

/* Files whose content is not known, so that what they seem to lack proves nothing. */
CREATE TEMP TABLE unread (side TEXT, rel_path TEXT, PRIMARY KEY (side, rel_path)) WITHOUT ROWID;
INSERT OR IGNORE INTO unread
SELECT 'old', rel_path FROM old.coverage WHERE issue IN ('unreadable', 'too_large', 'protected_module', 'parse_error')
UNION ALL
SELECT 'new', rel_path FROM new.coverage WHERE issue IN ('unreadable', 'too_large', 'protected_module', 'parse_error');

CREATE TEMP TABLE changes (
  change TEXT, is_breaking INTEGER, name TEXT COLLATE bsl, kind TEXT, detail TEXT,
  is_public INTEGER, was_deprecated INTEGER, root TEXT, rel_path TEXT, line INTEGER, old_id INTEGER, new_id INTEGER
);

/* Modules. */
CREATE TEMP TABLE module_pairs AS
SELECT o.id AS old_id, o.lines IS NULL OR n.id IS NOT NULL AND n.lines IS NULL AS is_unread, n.id AS new_id,
       o.module_type = 'CommonModule' AND (o.name GLOB '*Переопределяемый*' OR o.name GLOB '*Overridable*') AS has_hooks
FROM old.modules o
JOIN root_pairs r ON r.old_root = o.root
LEFT JOIN new.modules n ON n.name = o.name AND +n.root = r.new_root;

INSERT INTO changes (change, is_breaking, name, kind, is_public, root, rel_path)
SELECT CASE WHEN n.id IS NULL THEN 'module_removed' ELSE 'module_changed' END, 0, o.name, o.module_type, 1,
       coalesce(n.root, o.root), coalesce(n.rel_path, o.rel_path)
FROM module_pairs p CROSS JOIN old.modules o ON o.id = p.old_id LEFT JOIN new.modules n ON n.id = p.new_id
WHERE n.id IS NULL OR o.size <> n.size AND p.is_unread OR o.text IS NOT n.text
UNION ALL
SELECT 'module_added', 0, name, module_type, 1, root, rel_path
FROM new.modules WHERE id NOT IN (SELECT new_id FROM module_pairs WHERE new_id IS NOT NULL);

/* Methods. Where both branches of an `#Если` define a name, each is paired with its likest. */
CREATE TEMP TABLE method_pairs AS
SELECT o.id AS old_id, p.new_id AS new_module_id, p.is_unread, p.has_hooks AND o.is_export AS is_hook,
       coalesce(
         (SELECT min(n.id) FROM new.methods n
          WHERE n.full_name = o.full_name AND +n.module_id = p.new_id AND n.body_hash = o.body_hash),
         (SELECT min(n.id) FROM new.methods n WHERE n.full_name = o.full_name AND +n.module_id = p.new_id)) AS new_id
FROM module_pairs p CROSS JOIN old.methods o ON o.module_id = p.old_id;

INSERT INTO changes
SELECT CASE WHEN p.is_unread THEN 'not_compared' WHEN p.is_hook THEN 'hook_removed' ELSE 'method_removed' END,
       1, o.full_name, m.module_type,
       CASE WHEN p.is_unread THEN 'the new text of its module is not available'
            WHEN p.new_id IS NOT NULL THEN 'no longer exported'
            WHEN p.new_module_id IS NULL THEN 'with its module' END,
       o.api = 'public' OR p.is_hook, o.is_deprecated, o.root, o.rel_path, o.line, o.id, p.new_id
FROM method_pairs p
CROSS JOIN old.methods o ON o.id = p.old_id
CROSS JOIN old.modules m ON m.id = o.module_id
LEFT JOIN new.methods n ON n.id = p.new_id
WHERE n.id IS NULL OR o.is_export AND NOT n.is_export;

/* A parameter has moved if its name is at another position now: callers would pass their values to others. */
CREATE TEMP TABLE kept_methods AS
SELECT p.old_id, p.new_id, p.is_hook,
       o.type <> n.type OR o.is_async <> n.is_async OR o.param_count <> n.param_count
       OR o.signature <> n.signature AND EXISTS (
         SELECT 1 FROM old.parameters a CROSS JOIN new.parameters b
         WHERE a.method_id = o.id AND b.method_id = n.id AND a.position = b.position
           AND (a.name <> b.name OR a.by_value <> b.by_value OR a.default_value IS NOT b.default_value)) AS is_resigned,
       o.signature <> n.signature AND EXISTS (
         SELECT 1 FROM old.parameters a CROSS JOIN new.parameters b
         WHERE a.method_id = o.id AND b.method_id = n.id AND +a.name = +b.name AND a.position <> b.position) AS has_moved
FROM method_pairs p CROSS JOIN old.methods o ON o.id = p.old_id CROSS JOIN new.methods n ON n.id = p.new_id
WHERE n.is_export OR NOT o.is_export;

INSERT INTO changes
WITH aspects (change) AS (
  VALUES ('signature_changed'), ('context_changed'), ('method_deprecated'), ('method_made_internal'), ('body_changed')
)
SELECT a.change,
       CASE a.change
         WHEN 'signature_changed' THEN k.has_moved OR n.param_count < o.param_count OR n.required_count > o.required_count
           OR o.type = 'function' AND n.type = 'procedure' OR o.is_async <> n.is_async
           OR k.is_hook AND n.param_count <> o.param_count
         ELSE a.change = 'context_changed'
       END,
       n.full_name, (SELECT module_type FROM new.modules WHERE id = n.module_id),
       CASE a.change
         WHEN 'signature_changed' THEN o.signature || ' → ' || n.signature
         WHEN 'context_changed' THEN 'no longer on the ' || CASE WHEN o.on_client > n.on_client THEN 'client' ELSE 'server' END
       END,
       o.api = 'public' OR k.is_hook, o.is_deprecated, n.root, n.rel_path, n.line, o.id, n.id
FROM kept_methods k CROSS JOIN old.methods o ON o.id = k.old_id CROSS JOIN new.methods n ON n.id = k.new_id
CROSS JOIN aspects a
WHERE CASE a.change
        WHEN 'signature_changed' THEN k.is_resigned
        WHEN 'context_changed' THEN o.on_client > n.on_client OR o.on_server > n.on_server
        WHEN 'method_deprecated' THEN n.is_deprecated > o.is_deprecated
        WHEN 'method_made_internal' THEN o.api = 'public' AND n.api <> 'public'
        ELSE o.body_hash <> n.body_hash
      END;

INSERT INTO changes (change, is_breaking, name, kind, is_public, root, rel_path, line, new_id)
SELECT 'method_added', 0, n.full_name, m.module_type, 1, n.root, n.rel_path, n.line, n.id
FROM new.methods n CROSS JOIN new.modules m ON m.id = n.module_id
WHERE n.api = 'public'
  AND n.id NOT IN (SELECT new_id FROM method_pairs WHERE new_id IS NOT NULL)
  AND n.module_id NOT IN (SELECT new_id FROM module_pairs WHERE is_unread AND new_id IS NOT NULL);

/* Metadata, by UUID. What has none, or has a new one, is paired by its full name. */
CREATE TEMP TABLE metadata_pairs (old_id INTEGER PRIMARY KEY, new_id INTEGER, namesake_id INTEGER);
INSERT OR IGNORE INTO metadata_pairs
SELECT o.id,
       coalesce(
         (SELECT min(n.id) FROM new.metadata n WHERE n.full_name = o.full_name AND +n.uuid IS o.uuid AND +n.root = r.new_root),
         (SELECT min(n.id) FROM new.metadata n WHERE n.uuid = o.uuid AND +n.kind = o.kind AND +n.root = r.new_root
            AND (SELECT uuid FROM new.metadata WHERE id = n.parent_id) IS (SELECT uuid FROM old.metadata WHERE id = o.parent_id)),
         (SELECT min(n.id) FROM new.metadata n WHERE n.uuid = o.uuid AND o.kind = 'Subsystem' AND +n.root = r.new_root)),
       (SELECT min(n.id) FROM new.metadata n WHERE n.full_name = o.full_name AND +n.root = r.new_root)
FROM old.metadata o JOIN root_pairs r ON r.old_root = o.root
WHERE o.kind NOT IN ('StandardAttribute', 'Configuration');

CREATE TEMP TABLE added_metadata (id INTEGER PRIMARY KEY);
INSERT INTO added_metadata
SELECT id FROM new.metadata
WHERE kind NOT IN ('StandardAttribute', 'Configuration')
  AND id NOT IN (SELECT coalesce(new_id, namesake_id, 0) FROM metadata_pairs);

/* An element that came or went with its parent is not listed. */
INSERT INTO changes (change, is_breaking, name, kind, detail, is_public, root, rel_path, line)
SELECT CASE WHEN ('new', o.rel_path) IN unread THEN 'not_compared'
            WHEN o.parent_id IS NULL THEN 'object_removed' ELSE 'element_removed' END,
       1, o.full_name, o.kind, CASE WHEN ('new', o.rel_path) IN unread THEN 'its new file could not be read' END,
       1, o.root, o.rel_path, o.line
FROM metadata_pairs p CROSS JOIN old.metadata o ON o.id = p.old_id
WHERE p.new_id IS NULL AND p.namesake_id IS NULL
  AND NOT EXISTS (SELECT 1 FROM metadata_pairs WHERE old_id = o.parent_id AND new_id IS NULL AND namesake_id IS NULL)
UNION ALL
SELECT CASE WHEN ('old', n.rel_path) IN unread THEN 'not_compared'
            WHEN n.parent_id IS NULL THEN 'object_added' ELSE 'element_added' END,
       0, n.full_name, n.kind, CASE WHEN ('old', n.rel_path) IN unread THEN 'its old file could not be read' END,
       1, n.root, n.rel_path, n.line
FROM added_metadata a CROSS JOIN new.metadata n ON n.id = a.id
WHERE n.parent_id IS NULL OR n.parent_id NOT IN added_metadata
UNION ALL
SELECT CASE WHEN o.parent_id IS NULL THEN 'object_renamed' ELSE 'element_renamed' END,
       1, o.full_name, o.kind, 'now ' || n.full_name, 1, n.root, n.rel_path, n.line
FROM metadata_pairs p CROSS JOIN old.metadata o ON o.id = p.old_id CROSS JOIN new.metadata n ON n.id = p.new_id
WHERE o.name <> n.name
   OR o.kind = 'Subsystem' AND o.full_name <> n.full_name
      AND n.parent_id IS NOT (SELECT new_id FROM metadata_pairs WHERE old_id = o.parent_id)
UNION ALL
SELECT CASE WHEN o.uuid IS NULL OR n.uuid IS NULL THEN 'not_compared'
            WHEN o.parent_id IS NULL THEN 'object_recreated' ELSE 'element_recreated' END,
       0, o.full_name, o.kind,
       CASE WHEN o.uuid IS NULL OR n.uuid IS NULL THEN 'one of its descriptions could not be read' ELSE 'the same name with another UUID' END,
       1, n.root, n.rel_path, n.line
FROM metadata_pairs p CROSS JOIN old.metadata o ON o.id = p.old_id CROSS JOIN new.metadata n ON n.id = p.namesake_id
WHERE p.new_id IS NULL AND NOT EXISTS (SELECT 1 FROM metadata_pairs WHERE old_id = o.parent_id AND new_id IS NULL);

INSERT INTO changes (change, is_breaking, name, kind, detail, is_public, root, rel_path, line)
SELECT 'type_changed', 0, old_name, kind, old_type || ' → ' || new_type, 1, root, rel_path, line
FROM (
  SELECT o.full_name AS old_name, n.kind, n.root, n.rel_path, n.line,
         o.type_text || coalesce(' (' || coalesce(o.length, o.precision || ',' || o.scale, o.date_fractions) || ')', '') AS old_type,
         n.type_text || coalesce(' (' || coalesce(n.length, n.precision || ',' || n.scale, n.date_fractions) || ')', '') AS new_type
  FROM metadata_pairs p
  CROSS JOIN old.object_attributes o ON o.metadata_id = p.old_id
  CROSS JOIN new.object_attributes n ON n.metadata_id = p.new_id
  WHERE o.kind <> 'CommonAttribute'
)
WHERE old_type <> new_type;

INSERT INTO changes (change, is_breaking, name, kind, detail, is_public, root, rel_path, line)
SELECT 'context_changed', 1, o.full_name, 'CommonModule', 'a client may no longer call it on the server', 1, n.root, n.rel_path, n.line
FROM old.common_modules o
CROSS JOIN metadata_pairs p ON p.old_id = o.metadata_id
CROSS JOIN new.common_modules n ON n.metadata_id = p.new_id
WHERE o.server_call > n.server_call;

CREATE INDEX temp.changes_name ON changes (name);

CREATE TEMP VIEW findings AS
SELECT change, is_breaking, name, kind, was_deprecated, detail, root, rel_path, line FROM changes WHERE is_public;
