/* After `changes.sql`: keeps the changes that our own part of the index attached as `ours` touches. */

CREATE TEMP TABLE vendor_objects (full_name TEXT COLLATE bsl PRIMARY KEY) WITHOUT ROWID;
INSERT OR IGNORE INTO vendor_objects
SELECT full_name FROM old.metadata WHERE parent_id IS NULL
UNION ALL
SELECT full_name FROM new.metadata WHERE parent_id IS NULL;

/* Extensions and external processors, unless they came from the vendor too. */
CREATE TEMP TABLE own_roots AS
SELECT name FROM ours.roots WHERE kind <> 'configuration' AND name NOT IN (SELECT name FROM old.roots);

/* The methods in the vendor's modules of our configuration. */
CREATE TEMP TABLE vendor_methods AS
SELECT m.id, EXISTS (SELECT 1 FROM old.methods v WHERE v.full_name = m.full_name) AS is_known,
       EXISTS (SELECT 1 FROM old.methods v WHERE v.full_name = m.full_name AND v.body_hash = m.body_hash)
       OR EXISTS (SELECT 1 FROM new.methods v WHERE v.full_name = m.full_name AND v.body_hash = m.body_hash) AS is_untouched,
       d.name GLOB '*Переопределяемый*' OR d.name GLOB '*Overridable*' AS is_hook
FROM ours.modules d CROSS JOIN ours.methods m ON m.module_id = d.id
WHERE d.root NOT IN own_roots AND (d.object IS NULL OR d.object GLOB 'Configuration.*' OR +d.object IN vendor_objects);

/* If more than a tenth of them differ, we are on another release, and a difference is not a sign of our hand. */
CREATE TEMP TABLE release AS
SELECT count(*) AS methods, count(*) - coalesce(sum(is_untouched), 0) AS differing,
       count(*) - coalesce(sum(is_untouched), 0) <= max(count(*) / 10, 100) AS is_same
FROM vendor_methods;

CREATE TEMP TABLE edited_methods (id INTEGER PRIMARY KEY);
INSERT INTO edited_methods SELECT id FROM vendor_methods WHERE NOT is_untouched AND (is_hook OR (SELECT is_same FROM release));

/* The lines of those methods that we wrote: the vendor's old text of the method has no line like them. */
CREATE TEMP TABLE own_lines (method_id INTEGER, line INTEGER, PRIMARY KEY (method_id, line)) WITHOUT ROWID;
INSERT INTO own_lines
WITH RECURSIVE lines (method_id, line, rest, vendor_text) AS (
  SELECT m.id, m.end_line - (length(m.body) - length(replace(m.body, char(10), ''))),
         replace(replace(m.body, char(9), ''), ' ', '') || char(10),
         (SELECT char(10) || replace(replace(group_concat(v.body, char(10)), char(9), ''), ' ', '') || char(10)
          FROM old.methods v WHERE v.full_name = m.full_name)
  FROM edited_methods e CROSS JOIN ours.methods m ON m.id = e.id
  UNION ALL
  SELECT method_id, line + 1, substr(rest, instr(rest, char(10)) + 1), vendor_text FROM lines WHERE rest <> ''
)
SELECT method_id, line FROM lines
WHERE rest <> '' AND NOT coalesce(instr(vendor_text, char(10) || substr(rest, 1, instr(rest, char(10)))), 0);

CREATE TEMP TABLE own_modules (id INTEGER PRIMARY KEY);
INSERT INTO own_modules
SELECT id FROM ours.modules WHERE +root IN own_roots OR +object NOT IN vendor_objects AND object NOT GLOB 'Configuration.*';

/* Our own objects and their elements. */
CREATE TEMP TABLE own_names (full_name TEXT COLLATE bsl PRIMARY KEY) WITHOUT ROWID;
INSERT OR IGNORE INTO own_names
WITH RECURSIVE own (id, full_name) AS (
  SELECT id, full_name FROM ours.metadata WHERE parent_id IS NULL AND kind <> 'Configuration' AND full_name NOT IN vendor_objects
  UNION ALL
  SELECT m.id, m.full_name FROM own CROSS JOIN ours.metadata m ON m.parent_id = own.id
)
SELECT full_name FROM own;

CREATE TEMP TABLE uses (
  target TEXT COLLATE bsl, used_as TEXT, used_by TEXT, root TEXT, rel_path TEXT, line INTEGER, arg_count INTEGER, result_used INTEGER
);

/* An extension that was indexed alone has calls with no target, which still spell it. */
INSERT INTO uses
SELECT coalesce(callee, coalesce(wanted_module, receiver) || '.' || callee_name), 'call',
       coalesce(caller, (SELECT name FROM ours.modules WHERE id = c.module_id)), root, rel_path, line, arg_count, result_used
FROM ours.calls c
WHERE (+c.module_id IN own_modules OR +c.caller_id IN edited_methods AND (+c.caller_id, +c.line) IN own_lines)
  AND (callee_id IS NOT NULL OR +resolution IN ('unknown', 'external', 'platform_var'));

INSERT INTO uses (target, used_as, used_by, root, rel_path, line)
SELECT target_method, 'interception', ext_method, root, rel_path, line FROM ours.extension_overrides WHERE root IN own_roots
UNION ALL
SELECT m.full_name, 'edit', m.full_name, m.root, m.rel_path, m.line FROM edited_methods e CROSS JOIN ours.methods m ON m.id = e.id
UNION ALL
SELECT full_name, 'adoption', root, root, rel_path, line FROM ours.metadata WHERE belonging = 'adopted' AND root IN own_roots
UNION ALL
SELECT method, 'handler', owner, root, rel_path, line FROM ours.handler_bindings
WHERE +root IN own_roots OR +owner IN own_names
UNION ALL
SELECT target, kind, coalesce(method, referrer), root, rel_path, line
FROM ours.metadata_references
WHERE (is_certain OR kind <> 'string')
  AND (+root IN own_roots OR +referrer IN own_names OR +method_id IN edited_methods AND (+method_id, +line) IN own_lines);

/* A changed signature breaks a call only if that call no longer fits it, and an interception if the counts differ. */
CREATE TEMP TABLE touched AS
SELECT DISTINCT c.change,
       CASE
         /* Both sides changed the method, so taking the vendor's text would drop ours. */
         WHEN u.used_as = 'edit' AND c.change IN ('body_changed', 'signature_changed') THEN 1
         WHEN c.change = 'signature_changed' AND u.arg_count IS NOT NULL THEN
           u.arg_count NOT BETWEEN n.required_count AND n.param_count OR u.result_used AND n.type = 'procedure'
           OR o.is_async <> n.is_async
           OR EXISTS (SELECT 1 FROM old.parameters a CROSS JOIN new.parameters b
                      WHERE a.method_id = o.id AND b.method_id = n.id AND +a.name = +b.name
                        AND a.position <> b.position AND a.position <= u.arg_count)
         WHEN c.change = 'signature_changed' THEN c.is_breaking OR o.param_count <> n.param_count
         WHEN c.change = 'body_changed' AND u.used_as = 'interception' THEN
           EXISTS (SELECT 1 FROM ours.extension_overrides x WHERE x.target_method = c.name AND x.ext_method = u.used_by
                     AND x.annotation = 'ChangeAndValidate')
         ELSE c.is_breaking
       END AS is_breaking,
       c.name, c.kind, c.was_deprecated, c.detail, u.used_as, u.used_by, u.root, u.rel_path, u.line
FROM uses u CROSS JOIN changes c ON c.name = u.target
LEFT JOIN old.methods o ON o.id = c.old_id
LEFT JOIN new.methods n ON n.id = c.new_id
WHERE c.change NOT GLOB 'module_*' AND c.change NOT GLOB '*_added'
  /* Naming an object is no use of its properties, forms or rights. `fact_collisions.sql` adds those that we edited. */
  AND c.change NOT IN ('properties_changed', 'content_changed', 'rights_changed', 'predefined_changed', 'form_changed',
                       'template_changed', 'package_changed', 'help_changed');

/* A call may fit our own copy of the vendor's code, and neither of the two versions. */
INSERT INTO touched
SELECT DISTINCT 'call_does_not_fit', 1, u.target, NULL, NULL,
       coalesce((SELECT 'now ' || signature FROM new.methods WHERE full_name = u.target), 'the new version has no such method'),
       u.used_as, u.used_by, u.root, u.rel_path, u.line
FROM uses u CROSS JOIN ours.methods m ON m.full_name = u.target
WHERE u.arg_count IS NOT NULL AND m.is_export AND +m.module_id NOT IN own_modules
  AND (NOT (SELECT is_same FROM release) OR EXISTS (SELECT 1 FROM old.methods WHERE full_name = u.target))
  AND NOT EXISTS (SELECT 1 FROM new.modules WHERE name = m.module AND lines IS NULL)
  AND NOT EXISTS (
    SELECT 1 FROM new.methods n
    WHERE n.full_name = u.target AND n.is_export
      AND u.arg_count BETWEEN n.required_count AND n.param_count AND (n.type = 'function' OR NOT u.result_used))
  AND (u.target, u.rel_path, u.line) NOT IN (SELECT name, rel_path, line FROM touched WHERE is_breaking);

DROP VIEW findings;
CREATE TEMP VIEW findings AS SELECT * FROM touched;
