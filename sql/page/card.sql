/*
description = "An object or an element under one. A table that its kind can have is there even when it is empty."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
used_by = { type = "boolean", default = true }
*/

-- @let
SELECT min(full_name) AS full_name, count(DISTINCT full_name) AS meanings FROM resolve(:name, 'object');

-- @refuse if=meanings
SELECT DISTINCT :name || ' may mean several things.', full_name FROM resolve(:name, 'object') WHERE :meanings > 1;

-- @refuse if=!meanings
SELECT :name || ' is not in the index.', n.full_name FROM (SELECT 1) LEFT JOIN near_names(:name, 'object') n;

-- `/` is the character after the dot.
-- @let
SELECT m.id, m.kind, m.name AS own_name, p.full_name AS parent, :full_name || '.' AS first_below, :full_name || '/' AS past_below,
       m.kind = 'Role' AS is_role, m.kind = 'EventSubscription' AS is_subscription, m.kind = 'DefinedType' AS is_defined_type,
       m.kind IN ('Form', 'CommonForm') AS is_form, m.kind = 'TabularSection' AS is_section,
       m.kind = 'Document' OR m.kind LIKE '%Register' AS has_movements,
       m.kind IN ('Catalog', 'Document', 'BusinessProcess', 'Task', 'ExchangePlan') OR m.kind LIKE 'ChartOf%' OR m.kind LIKE '%Register'
           AS is_stored,
       m.parent_id IS NULL AND m.kind NOT IN ('Subsystem', 'Configuration') AS is_top
FROM metadata m LEFT JOIN metadata p ON p.id = m.parent_id WHERE m.full_name = :full_name ORDER BY m.belonging != 'own', m.id;

-- @let
SELECT :is_stored OR :is_section OR :kind IN ('Report', 'DataProcessor', 'ExternalReport', 'ExternalDataProcessor', 'Table') AS has_fields,
       :is_stored OR :is_form OR :kind IN ('CommonModule', 'Report', 'DataProcessor')
           OR EXISTS (SELECT 1 FROM modules WHERE object = :full_name OR owner = :full_name) AS has_modules,
       :is_stored OR :kind IN ('Constant', 'Report', 'DataProcessor', 'DocumentJournal', 'Sequence', 'CommonForm', 'CommonCommand',
                               'FilterCriterion', 'Subsystem', 'SessionParameter', 'Attribute', 'TabularSection', 'Dimension', 'Resource')
           OR EXISTS (SELECT 1 FROM role_rights WHERE object = :full_name) AS has_rights,
       :is_stored OR :kind = 'Constant' AS has_events,
       :kind IN ('FunctionalOption', 'ExchangePlan') AS has_content;

-- @fields
SELECT full_name, name, kind, (SELECT max(synonym) FROM metadata WHERE full_name = :full_name) AS synonym,
       (SELECT group_concat(root, ', ') FROM metadata WHERE full_name = :full_name) AS roots, :parent AS parent, support,
       :is_top OR :kind = 'Configuration' AS has_findings, :is_role AS is_role
FROM metadata WHERE id = :id;

-- @table definitions limit=1000
SELECT root, rel_path, line FROM metadata WHERE full_name = :full_name ORDER BY belonging != 'own', id;

-- @table gaps optional
SELECT issue, subject, detail, root, rel_path, line FROM coverage
WHERE subject >= :full_name AND subject < :past_below
  AND +issue IN ('parse_error', 'unreadable', 'too_large', 'protected_module', 'not_indexed', 'not_decoded');

-- @table types if=is_defined_type
SELECT type, root, rel_path, line FROM attribute_types WHERE full_name = :full_name;

-- @table types if=!is_defined_type,!is_subscription optional
SELECT t.type, t.root, t.rel_path, t.line, iif(t.type = 'String', a.length, NULL) AS length,
       iif(t.type = 'Number', a.precision, NULL) AS precision, a.scale
FROM attribute_types t LEFT JOIN object_attributes a ON a.metadata_id = t.metadata_id WHERE t.full_name = :full_name;

-- A field that an extension adopts is listed once, as the base has it.
-- @table attributes if=has_fields
SELECT a.full_name, coalesce(iif(:is_section, NULL, a.tabular_section) || '.', '') || a.name AS name, a.synonym, a.type_text,
       a.kind, a.length, a.precision, a.scale, a.root
FROM object_attributes a CROSS JOIN metadata m ON m.id = a.metadata_id
WHERE a.object = iif(:is_section, :parent, :full_name) AND (NOT :is_section OR a.tabular_section = :own_name)
  AND (m.belonging = 'own' OR (SELECT belonging FROM metadata WHERE id = :id) = 'adopted')
ORDER BY a.tabular_section, a.kind IN ('StandardAttribute', 'CommonAttribute'), a.root != (SELECT root FROM metadata WHERE id = :id), a.line;

-- @table modules if=has_modules
SELECT name, rel_path, lines, root FROM modules WHERE object = :full_name OR owner = :full_name ORDER BY owner != :full_name, rel_path;

-- @table elements optional
SELECT full_name, name, kind, max(synonym) AS synonym, min(iif(belonging = 'own', root, NULL)) AS root FROM metadata
WHERE parent_id IN (SELECT id FROM metadata WHERE full_name = :full_name) AND kind != 'StandardAttribute'
  AND NOT EXISTS (SELECT 1 FROM object_attributes WHERE metadata_id = metadata.id)
GROUP BY +full_name ORDER BY kind != 'TabularSection', kind, min(line);

-- @table formElements if=is_form
SELECT name, kind, type_text, data_path, title, root, rel_path, line FROM form_elements WHERE form = :full_name
ORDER BY kind = 'item', kind, line;

-- A form's handlers are on the form's own card.
-- @table handlers optional
SELECT b.item, b.event, b.handler, b.is_missing, b.root, b.rel_path, b.line, m.rel_path AS method_path, m.line AS method_line
FROM handler_bindings b LEFT JOIN methods m ON m.id = b.method_id
WHERE b.owner >= :full_name AND b.owner < :past_below AND (:is_form OR +b.kind NOT IN ('form_event', 'item_event', 'form_command'));

-- @table sources if=is_subscription
SELECT type, defined_type, root, rel_path, line FROM subscription_sources WHERE subscription = :full_name;

-- @table content if=has_content
SELECT object, root, rel_path, line FROM functional_option_content WHERE option = :full_name
UNION ALL
SELECT object, root, rel_path, line FROM exchange_plan_content WHERE exchange_plan = :full_name;

-- @table properties optional
SELECT property, value, root, rel_path, line FROM metadata_properties
WHERE metadata_id IN (SELECT id FROM metadata WHERE full_name = :full_name) AND +property != 'Type';

-- @table movements if=has_movements
SELECT document, register, min(root) AS root FROM register_movements
WHERE (document = :full_name OR register = :full_name) AND +origin = 'declared' GROUP BY +document, +register;

-- @table rights if=has_rights
SELECT role, group_concat(iif(granted, right_name, NULL)) AS rights, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted,
       group_concat(iif(origin = 'default', right_name, NULL)) AS by_default, root, min(rel_path) AS rel_path, max(line) AS line
FROM effective_rights WHERE object = :full_name GROUP BY role, root ORDER BY role;

-- @table rights if=is_role
SELECT object, group_concat(iif(granted, right_name, NULL)) AS rights, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted,
       group_concat(iif(origin = 'default', right_name, NULL)) AS by_default, root, min(rel_path) AS rel_path, max(line) AS line
FROM effective_rights WHERE role = :full_name GROUP BY object, root ORDER BY object;

-- @table subscriptions if=has_events
SELECT e.full_name, e.event, e.handler, e.root, m.rel_path AS method_path, m.line AS method_line
FROM (SELECT subscription FROM subscription_sources WHERE object = :full_name
      UNION SELECT subscription FROM subscription_sources WHERE object IS NULL AND +kind = :kind) s
CROSS JOIN event_subscriptions e ON e.full_name = s.subscription AND e.handler IS NOT NULL
LEFT JOIN methods m ON m.id = e.method_id
ORDER BY e.event, e.name;

-- @table options optional
SELECT option, object, root FROM functional_option_content WHERE object >= :full_name AND object < :past_below;

-- @table subsystems if=is_top
SELECT subsystem, root FROM subsystem_content WHERE object = :full_name ORDER BY subsystem;

-- @table interceptions optional
SELECT annotation, event, target_method, ext_method, ext_path, ext_line, root, rel_path || ':' || line AS address
FROM extension_overrides WHERE object = :full_name;

-- For clients of the first release. The page asks the template `uses`, which counts calls too.
-- @table usedBy if=used_by optional limit=200
SELECT referrer, replace(group_concat(DISTINCT kind), ',', ', ') AS kinds, sum(is_certain) AS certain, sum(NOT is_certain) AS possible
FROM metadata_references WHERE target = :full_name AND kind != 'right' GROUP BY referrer ORDER BY certain DESC, referrer;
