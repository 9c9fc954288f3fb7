/* Adds what the metadata of the index attached as `source` says to the temporary table `facts`.
   The temporary table `side` has one row, whose `name` is old, new or ours.

   A fact is one `item` of one aspect (`kind`) of one named thing, with its `value`: the property Hierarchical of a catalog,
   one type of a defined type, one right of a role. Two versions differ where their facts do. */

CREATE TEMP TABLE IF NOT EXISTS facts (
  side TEXT, root_key TEXT, kind TEXT, name TEXT, item TEXT, value TEXT, root TEXT, rel_path TEXT, line INTEGER
);
CREATE TEMP TABLE IF NOT EXISTS root_keys (side TEXT, root TEXT, root_key TEXT, prefix TEXT, PRIMARY KEY (side, root));
CREATE TEMP TABLE IF NOT EXISTS things (
  side TEXT, root_key TEXT, name TEXT, kind TEXT, parent TEXT, root TEXT, rel_path TEXT, line INTEGER,
  PRIMARY KEY (side, root_key, name)
) WITHOUT ROWID;
/* What an index could not read, so that a fact's absence proves nothing. A gap is a file, an aspect or a thing. */
CREATE TEMP TABLE IF NOT EXISTS gaps (side TEXT, root_key TEXT, path TEXT, kind TEXT, name TEXT);

/* An only configuration is the same root in every version, whatever it is called. */
INSERT INTO root_keys
SELECT side.name, r.name,
       CASE WHEN r.kind = 'configuration' AND (SELECT count(*) FROM source.roots WHERE kind = 'configuration') = 1
            THEN '' ELSE r.name END,
       CASE r.rel_path WHEN '.' THEN '' ELSE r.rel_path || '/' END
FROM side, source.roots r;

CREATE TEMP VIEW keys AS SELECT k.* FROM root_keys k JOIN side ON side.name = k.side;

INSERT OR IGNORE INTO things
SELECT k.side, k.root_key, CASE m.kind WHEN 'Configuration' THEN m.kind ELSE m.full_name END, m.kind,
       (SELECT full_name FROM source.metadata WHERE id = m.parent_id), m.root, m.rel_path, m.line
FROM source.metadata m CROSS JOIN keys k ON k.root = m.root;

INSERT INTO gaps
SELECT k.side, k.root_key, substr(c.rel_path, length(k.prefix) + 1), NULL, NULL
FROM source.coverage c CROSS JOIN keys k ON k.root = c.root
WHERE c.issue IN ('unreadable', 'too_large', 'protected_module')
   OR c.issue = 'parse_error' AND c.rel_path NOT LIKE '%.bsl'
UNION ALL
/* Of a binary file, some aspects and some objects are not read. */
SELECT k.side, k.root_key, NULL,
       CASE c.subject WHEN 'rights' THEN 'rights' WHEN 'templates' THEN 'template' WHEN 'help' THEN 'help'
                      WHEN 'properties' THEN 'properties' WHEN 'form_details' THEN 'form'
                      WHEN 'xdto_packages' THEN 'package' END,
       CASE WHEN c.subject LIKE '%.%' THEN c.subject END
FROM source.coverage c CROSS JOIN keys k ON k.root = c.root
WHERE c.issue = 'not_decoded';

INSERT INTO facts
WITH stated (kind, name, item, value, root, rel_path, line) AS (
  SELECT 'properties', full_name, property, value, root, rel_path, line FROM source.metadata_properties
  WHERE property <> 'Type' OR +metadata_id NOT IN (SELECT metadata_id FROM source.attribute_types WHERE metadata_id NOT NULL)
  UNION ALL
  SELECT 'properties', full_name, 'Synonym', synonym, root, rel_path, line FROM source.metadata WHERE synonym <> ''
  UNION ALL
  SELECT 'type', full_name, type, '', root, rel_path, line FROM source.attribute_types
  UNION ALL
  SELECT 'type', full_name, 'qualifiers', coalesce(length, precision || ',' || scale, date_fractions), root, rel_path, line
  FROM source.object_attributes WHERE kind <> 'CommonAttribute' AND coalesce(length, precision, date_fractions) NOT NULL
  UNION ALL
  SELECT 'content', subsystem, object, '', root, rel_path, line FROM source.subsystem_content
  UNION ALL
  SELECT 'content', option, object, '', root, rel_path, line FROM source.functional_option_content
  UNION ALL
  SELECT 'content', exchange_plan, object, 'auto_record ' || coalesce(auto_record, ''), root, rel_path, line
  FROM source.exchange_plan_content
  UNION ALL
  SELECT 'content', subscription, coalesce(defined_type, type), '', root, rel_path, line FROM source.subscription_sources
  UNION ALL
  SELECT 'content', document, register, '', root, rel_path, line FROM source.register_movements WHERE origin = 'declared'
  UNION ALL
  SELECT 'rights', role, CASE WHEN object GLOB 'Configuration.*' THEN 'Configuration' ELSE object END || ' ' || right_name,
         CASE WHEN granted THEN 'granted' ELSE 'denied' END
           || coalesce(' where ' || condition, '') || coalesce(' on ' || restricted_fields_text, ''),
         root, rel_path, line
  FROM source.role_rights
  UNION ALL
  SELECT 'rights', role, 'template ' || name, '', root, rel_path, line FROM source.restriction_templates
  UNION ALL
  SELECT 'predefined', full_name, 'item',
         printf('code %s, description %s, parent %s, folder %d', code, description, parent, is_folder), root, rel_path, line
  FROM source.predefined_items
  UNION ALL
  SELECT 'form', form, kind || ' ' || name,
         trim(coalesce(' in ' || parent, '') || coalesce(' of ' || type_text, '') || coalesce(' at ' || data_path, '')
              || coalesce(' titled ' || title, '')),
         root, rel_path, line
  FROM source.form_elements
  UNION ALL
  SELECT 'form', owner, 'event ' || coalesce(item || '.', '') || coalesce(event, ''), handler, root, rel_path, line
  FROM source.handler_bindings WHERE owner GLOB 'CommonForm.*' OR owner GLOB '*.Form.*'
  UNION ALL
  SELECT 'package', package, kind || ' ' || name, printf('%s, %d properties', base, property_count), root, rel_path, line
  FROM source.xdto_types
  UNION ALL
  SELECT 'help', object, language, 'text ' || text_hash, root, rel_path, 1 FROM source.help_pages WHERE root NOT NULL
)
/* A list, such as the fields of InputByString, is one fact. */
SELECT k.side, k.root_key, s.kind, CASE WHEN s.name GLOB 'Configuration.*' THEN 'Configuration' ELSE s.name END,
       s.item, group_concat(DISTINCT coalesce(s.value, '')), s.root, s.rel_path, min(s.line)
FROM (SELECT * FROM stated ORDER BY root, kind, name, item, value LIMIT -1) s CROSS JOIN keys k ON k.root = s.root
GROUP BY s.root, s.kind, s.name, s.item;

DROP VIEW keys;
