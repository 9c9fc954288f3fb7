/*
description = """The card of one metadata object or element: fields with types, forms, modules, rights and more. \
Use it before writing code or a query against an object."""
profile = "scout"
position = 3

[parameters]
name = { type = "string", required = true, description = "In any spelling" }
category = { type = "string", description = "Its kind, such as Catalog" }
parts = { type = "string", description = "Any of attributes,synonyms,predefined,enum_values,movements,based_on,basis_for,forms,modules,rights,options,subscriptions,scheduled_jobs,dcs,dcs_readers,properties,subsystems,content,elements" }
root = { type = "string" }
limit = { type = "integer", minimum = 1, maximum = 5000 }
more = { type = "string", description = "A table's next rows; see `cut`" }
*/

-- @let
SELECT 'attributes,synonyms,predefined,enum_values,movements,based_on,basis_for,forms,modules,rights,options,'
       || 'subscriptions,scheduled_jobs,dcs,dcs_readers,properties,subsystems,content,elements' AS known_parts,
       nullif(trim(lower(replace(replace(replace(replace(replace(:parts, ' ', ','), ';', ','), '"', ''), '[', ''), ']', '')), ','), '')
           AS asked,
       iif(:category IS NOT NULL AND EXISTS (SELECT 1 FROM resolve(:category || '.' || :name, 'object'))
           OR :category IS NOT NULL AND :name NOT GLOB '*[./\]*', :category || '.' || :name, :name) AS wanted;

-- @refuse if=asked
WITH RECURSIVE words(word, rest) AS (
    SELECT '', :asked || ','
    UNION ALL SELECT substr(rest, 1, instr(rest, ',') - 1), substr(rest, instr(rest, ',') + 1) FROM words WHERE rest != ''
)
SELECT 'There is no part `' || word || '`. The parts are: ' || replace(:known_parts, ',', ', ') || '.'
FROM words WHERE word NOT IN ('', 'all') AND NOT instr(',' || :known_parts || ',', ',' || word || ',');

-- A configuration and its extensions describe one object together. The base's row speaks for it.
-- @let
WITH candidates AS (
    SELECT f.id, f.full_name, coalesce(r.base, r.name) AS family, r.base
    FROM resolve(:wanted, 'object') f JOIN roots r ON r.name = f.root
    WHERE :root IS NULL OR r.name = :root OR r.base = :root
)
SELECT (SELECT count(*) FROM (SELECT DISTINCT full_name, family FROM candidates)) AS places,
       (SELECT id FROM candidates ORDER BY base IS NOT NULL, id LIMIT 1) AS id;

-- @refuse
SELECT :places || ' objects have that name. Pass one full name, and `root` if it is in several.', full_name, root, rel_path
FROM resolve(:wanted, 'object') WHERE :places > 1;

-- @fields if=!id
SELECT 0 AS found, 'object ' || :wanted || coalesce(' in ' || :root, '') AS searched,
       'It is not in the index. `coverage` lists the files that could not be read.' AS hint;

-- @table near_names if=!id
SELECT full_name, root, rel_path FROM near_names(:name, 'object');

-- @table gaps if=!id optional
SELECT issue, rel_path, detail FROM coverage
WHERE issue IN ('parse_error', 'unreadable', 'too_large', 'no_owner', 'not_indexed') AND instr(subject || '.', :name || '.');

-- @let if=id
SELECT m.full_name AS object, m.kind, m.name AS own_name, m.full_name || '.' AS first_below, m.full_name || '/' AS past_below,
       (SELECT '|' || group_concat(name, '|') || '|' FROM roots
        WHERE iif(:root IS NULL OR r.base IS NULL AND r.name = :root, coalesce(base, name) = coalesce(r.base, r.name), name = :root))
           AS roots,
       m.kind IN ('Catalog', 'Document', 'BusinessProcess', 'Task', 'ExchangePlan') OR m.kind LIKE 'ChartOf%' AS has_references,
       m.kind LIKE '%Register' AS is_register,
       EXISTS (SELECT 1 FROM metadata_properties WHERE property = 'ScriptVariant' AND +value = 'Russian' AND +root = m.root) AS is_russian
FROM metadata m JOIN roots r ON r.name = m.root WHERE m.id = :id;

-- Unasked, the card has the parts that the object's kind can have.
-- @let if=id
WITH usual(list) AS (
    SELECT 'properties'
        || iif(EXISTS (SELECT 1 FROM object_attributes WHERE object = :object) OR :kind = 'TabularSection', ',attributes', '')
        || iif(:kind = 'Catalog' OR :kind LIKE 'ChartOf%', ',predefined', '')
        || iif(:kind = 'Enum', ',enum_values', '')
        || iif(:kind = 'Document' OR :is_register, ',movements', '')
        || iif(:has_references, ',based_on,basis_for', '')
        || iif(:has_references OR :is_register OR :kind IN ('Report', 'DataProcessor', 'DocumentJournal', 'ExternalReport',
               'ExternalDataProcessor', 'SettingsStorage', 'FilterCriterion', 'Enum'), ',forms,modules', '')
        || iif(EXISTS (SELECT 1 FROM modules WHERE owner = :object), ',modules', '')
        || iif(:has_references OR :is_register OR :kind = 'Role' OR EXISTS (SELECT 1 FROM role_rights WHERE object = :object)
               OR :kind IN ('Constant', 'Report', 'DataProcessor', 'DocumentJournal'), ',rights', '')
        || iif(:has_references OR :is_register OR EXISTS (SELECT 1 FROM metadata_references WHERE target = :object
               AND referrer LIKE 'FunctionalOption.%'), ',options', '')
        || iif(:has_references OR :is_register OR :kind IN ('Constant', 'CommonModule', 'EventSubscription'), ',subscriptions', '')
        || iif(:kind IN ('CommonModule', 'ScheduledJob'), ',scheduled_jobs', '')
        || iif(:kind LIKE '%Report' OR EXISTS (SELECT 1 FROM dcs_data_sets
               WHERE schema = :object OR schema > :first_below AND schema < :past_below), ',dcs', '')
        || iif(:has_references OR :is_register, ',dcs_readers', '')
        || iif(EXISTS (SELECT 1 FROM subsystem_content WHERE object = :object), ',subsystems', '')
        || iif(:kind IN ('Subsystem', 'FunctionalOption', 'ExchangePlan', 'HTTPService', 'WebService', 'XDTOPackage',
               'ExternalDataSource', 'IntegrationService'), ',content', '')
        || iif(:kind IN ('Form', 'CommonForm'), ',elements', '')
), chosen(list) AS (
    SELECT ',' || iif(instr(',' || :asked || ',', ',all,'), :known_parts, coalesce(:asked, list)) || ',' FROM usual
)
SELECT instr(list, ',attributes,') AS attributes, instr(list, ',synonyms,') AS synonyms, instr(list, ',predefined,') AS predefined,
       instr(list, ',enum_values,') AS enum_values, instr(list, ',movements,') AS movements, instr(list, ',based_on,') AS based_on,
       instr(list, ',basis_for,') AS basis_for, instr(list, ',forms,') AS forms, instr(list, ',modules,') AS modules,
       instr(list, ',rights,') AS rights, instr(list, ',options,') AS options, instr(list, ',subscriptions,') AS subscriptions,
       instr(list, ',scheduled_jobs,') AS scheduled_jobs, instr(list, ',dcs,') AS dcs, instr(list, ',dcs_readers,') AS dcs_readers,
       instr(list, ',properties,') AS properties, instr(list, ',subsystems,') AS subsystems, instr(list, ',content,') AS content,
       instr(list, ',elements,') AS elements, :kind = 'Role' AS is_role, coalesce(:limit, 200) AS rows,
       EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'effective_rights') AS has_defaults
FROM chosen;

-- @fields if=id
SELECT full_name, full_name_ru, kind, synonym, root, rel_path, line, nullif(belonging, 'own') AS belonging, support,
       (SELECT type_text FROM object_attributes WHERE metadata_id = :id AND kind != 'CommonAttribute') AS type,
       (SELECT group_concat(root, ', ') FROM metadata WHERE full_name = :object AND id != :id AND instr(:roots, '|' || root || '|'))
           AS extended_by
FROM metadata WHERE id = :id;

-- @table gaps if=id optional limit=10
SELECT issue, rel_path, detail FROM coverage
WHERE subject >= :object AND subject < :past_below AND (subject = :object OR subject > :first_below)
  AND issue IN ('parse_error', 'unreadable', 'too_large', 'protected_module', 'not_indexed') AND instr(:roots, '|' || root || '|');

-- A field that an extension adopts is listed once, as the base has it. Standard ones are in the language of the code.
-- @let if=attributes
WITH field AS (
    SELECT a.tabular_section AS section, a.kind, a.type_text AS type, a.synonym,
           iif(a.kind = 'StandardAttribute' AND :is_russian, substr(m.full_name_ru, instr(m.full_name_ru, '.СтандартныйРеквизит.') + 21), a.name)
               AS name,
           nullif(trim(coalesce(iif(a.length = 0, 'unlimited', 'length ' || a.length) || ', ', '')
               || coalesce('digits ' || a.precision || '.' || a.scale || ', ', '') || coalesce(nullif(a.date_fractions, a.type_text), ''),
               ', '), '') AS qualifiers,
           nullif(a.root, (SELECT root FROM metadata WHERE id = :id)) AS extension
    FROM object_attributes a JOIN metadata m ON m.id = a.metadata_id
    WHERE a.object = iif(:kind = 'TabularSection', substr(:object, 1, instr(:object, '.TabularSection.') - 1), :object)
      AND (:kind != 'TabularSection' OR a.tabular_section = :own_name) AND instr(:roots, '|' || a.root || '|')
      AND (m.belonging = 'own' OR (SELECT belonging FROM metadata WHERE id = :id) = 'adopted')
    ORDER BY a.tabular_section IS NOT NULL, a.tabular_section, a.kind IN ('StandardAttribute', 'CommonAttribute'), extension, a.line, a.name
)
SELECT json_group_array(json_object('section', section, 'name', name, 'kind', kind, 'type', type, 'qualifiers', qualifiers,
                                    'synonym', synonym, 'extension', extension)) AS fields,
       -- The bytes that `fields` may take: nearly all of the budget if the caller has chosen the parts.
       iif(:asked IS NULL, 5000, 7000) AS room
FROM field;

-- Unasked, a long list of types is only counted: a register's recorder may have hundreds.
-- @table attributes if=attributes limit=rows share=40
WITH field AS (SELECT value, json_extract(value, '$.type') AS type FROM json_each(:fields))
SELECT coalesce(json_extract(value, '$.section') || '.', '') || json_extract(value, '$.name') AS name, json_extract(value, '$.kind') AS kind,
       iif(coalesce(:asked, :limit, :more) IS NULL AND length(type) > 400,
           (length(type) - length(replace(type, ',', '')) + 1) || ' types; `parts=attributes` lists them', type)
           || coalesce(' (' || json_extract(value, '$.qualifiers') || ')', '') AS type,
       json_extract(value, '$.synonym') AS synonym, json_extract(value, '$.extension') AS extension
FROM field;

-- A row has the fields of one section, as `A, B: Type; C: Type`; a section of over 60 is split evenly. All names come
-- before any type, so a row has types only while there is room for them.
-- @table fields if=attributes compacts=attributes limit=rows share=1000
WITH field AS (
    SELECT key, json_extract(value, '$.section') AS section, json_extract(value, '$.name') AS name, json_extract(value, '$.type') AS type
    FROM json_each(:fields)
), placed AS (
    SELECT *, (row_number() OVER (same ORDER BY key) - 1) * ((count(*) OVER same + 59) / 60) / count(*) OVER same AS portion
    FROM field WINDOW same AS (PARTITION BY section)
), of_type AS (
    SELECT section, portion, min(key) AS position, count(*) AS count, group_concat(name, ', ') AS names,
           iif(length(type) > 80 AND instr(type, ','), substr(type, 1, instr(type, ',')) || ' …', coalesce(type, '?')) AS short_type
    FROM placed GROUP BY section, portion, type ORDER BY position
), portions AS (
    SELECT section, min(position) AS position, sum(count) AS count, group_concat(names, ', ') AS untyped,
           group_concat(names || ': ' || short_type, '; ') AS typed
    FROM of_type GROUP BY section, portion
), sized AS (
    SELECT *, length(CAST(coalesce(section, '') || untyped AS BLOB)) + 12 AS name_bytes,
           length(CAST(typed AS BLOB)) - length(CAST(untyped AS BLOB)) AS type_bytes
    FROM portions
)
SELECT section AS tabular_section, count,
       iif(:more NOT NULL OR sum(name_bytes) OVER () + sum(type_bytes) OVER (ORDER BY position) <= :room, typed, untyped) AS fields_text
FROM sized ORDER BY position;

-- @fields if=attributes,!more compacts=attributes
SELECT '`more=fields` gives the type of every field, and `more=attributes` its length and synonym too.' AS fields_hint;

-- @table synonyms if=synonyms limit=rows
SELECT DISTINCT iif(full_name = :object, name, substr(full_name, length(:first_below) + 1)) AS name, synonym,
       NULL AS other_language
FROM metadata
WHERE full_name >= :object AND full_name < :past_below AND (full_name = :object OR full_name > :first_below)
  AND synonym IS NOT NULL AND instr(:roots, '|' || root || '|')
UNION ALL
SELECT iif(full_name = :object, :own_name, substr(full_name, length(:first_below) + 1)), value, substr(property, 9) FROM metadata_properties
WHERE full_name >= :object AND full_name < :past_below AND (full_name = :object OR full_name > :first_below)
  AND +property LIKE 'Synonym.%' AND instr(:roots, '|' || root || '|');

-- @table predefined if=predefined limit=rows share=2
SELECT name, max(code) AS code, max(description) AS description, max(parent) AS parent, max(is_folder) AS is_folder
FROM predefined_items WHERE object = :object AND instr(:roots, '|' || root || '|') GROUP BY name ORDER BY min(line);

-- @table enum_values if=enum_values limit=rows share=8
SELECT name, max(synonym) AS synonym FROM metadata
WHERE full_name > :first_below AND full_name < :past_below AND kind = 'EnumValue' AND instr(:roots, '|' || root || '|')
GROUP BY name ORDER BY max(parent_id = :id) DESC, min(iif(parent_id = :id, line, NULL)), min(line);

-- @table movements if=movements limit=rows
SELECT DISTINCT document, register FROM register_movements
WHERE (document = :object OR register = :object) AND origin = 'declared' AND instr(:roots, '|' || root || '|') ORDER BY 1, 2;

-- @table based_on if=based_on limit=rows
SELECT DISTINCT value AS object FROM metadata_properties
WHERE full_name = :object AND +property = 'BasedOn' AND instr(:roots, '|' || root || '|') ORDER BY 1;

-- @table basis_for if=basis_for limit=rows
SELECT DISTINCT full_name AS object FROM metadata_properties
WHERE property = 'BasedOn' AND value = :object AND instr(:roots, '|' || root || '|') ORDER BY 1;

-- @table forms if=forms limit=rows
SELECT f.name, max(f.synonym) AS synonym,
       (SELECT group_concat(DISTINCT property) FROM metadata_properties
        WHERE full_name = :object AND +value = f.full_name AND instr(:roots, '|' || root || '|')) AS used_as
FROM metadata f
WHERE f.full_name > :first_below || 'Form.' AND f.full_name < :first_below || 'Form/' AND instr(:roots, '|' || f.root || '|')
GROUP BY f.full_name ORDER BY f.name;

-- @table modules if=modules limit=rows
SELECT module_type, rel_path, lines, (SELECT count(*) FROM methods WHERE module_id = m.id) AS methods FROM modules m
WHERE (owner = :object OR object = :object) AND instr(:roots, '|' || root || '|') ORDER BY owner != :object, rel_path;

-- A role that sets rights for new objects has every right that its file does not deny.
-- @table rights if=rights,!is_role,has_defaults limit=rows
SELECT role, group_concat(iif(granted, right_name, NULL)) AS granted, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted,
       group_concat(iif(origin = 'default', right_name, NULL)) AS by_default
FROM effective_rights WHERE object = :object AND instr(:roots, '|' || root || '|') GROUP BY role ORDER BY role;

-- @table rights if=rights,is_role,has_defaults limit=rows share=8
SELECT object, group_concat(iif(granted, right_name, NULL)) AS granted, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted,
       group_concat(iif(origin = 'default', right_name, NULL)) AS by_default
FROM effective_rights WHERE role = :object AND instr(:roots, '|' || root || '|') GROUP BY object ORDER BY object;

-- @fields if=rights,!has_defaults
SELECT 'Only the rights that roles list are shown. Rebuild the index to add those that they grant by default.' AS rights_note;

-- @table rights if=rights,!is_role,!has_defaults limit=rows
SELECT role, group_concat(iif(granted, right_name, NULL)) AS granted, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted
FROM role_rights WHERE object = :object AND instr(:roots, '|' || root || '|') GROUP BY role ORDER BY role;

-- @fields if=rights,!is_role
SELECT group_concat(DISTINCT full_name) AS roles_that_grant_by_default FROM metadata_properties
WHERE property = 'SetForNewObjects' AND value = 'true' AND instr(:roots, '|' || root || '|');

-- @table rights if=rights,is_role,!has_defaults limit=rows share=8
SELECT object, group_concat(iif(granted, right_name, NULL)) AS granted, group_concat(iif(granted, NULL, right_name)) AS denied,
       group_concat(iif(condition IS NULL, NULL, right_name)) AS restricted
FROM role_rights WHERE role = :object AND instr(:roots, '|' || root || '|') GROUP BY object ORDER BY object;

-- @table options if=options limit=rows
SELECT option, 'controls' AS relation, object FROM functional_option_content
WHERE object >= :object AND object < :past_below AND (object = :object OR object > :first_below) AND instr(:roots, '|' || root || '|')
UNION
SELECT full_name, 'is stored in', location FROM functional_options
WHERE (location = :object OR location > :first_below AND location < :past_below) AND instr(:roots, '|' || root || '|');

-- @table subscriptions if=subscriptions limit=rows
SELECT e.name, e.event, e.handler, group_concat(DISTINCT coalesce(s.defined_type, s.type)) AS through
FROM (SELECT subscription, defined_type, type, root FROM subscription_sources WHERE object = :object
      UNION ALL SELECT subscription, defined_type, type, root FROM subscription_sources WHERE object IS NULL AND +kind = :kind) s
CROSS JOIN event_subscriptions e ON e.full_name = s.subscription AND e.handler IS NOT NULL
WHERE instr(:roots, '|' || s.root || '|') AND instr(:roots, '|' || e.root || '|')
GROUP BY e.full_name
UNION ALL
SELECT name, event, handler, (SELECT group_concat(DISTINCT coalesce(defined_type, type)) FROM subscription_sources
                              WHERE metadata_id = e.metadata_id AND e.full_name = :object)
FROM event_subscriptions e
WHERE (full_name = :object OR handler > :first_below AND handler < :past_below) AND instr(:roots, '|' || root || '|')
ORDER BY 2, 1;

-- A job belongs on the card of the module that has its handler, and of any object that the handler names.
-- @table scheduled_jobs if=scheduled_jobs limit=rows
SELECT name, handler, is_used, is_predefined FROM scheduled_jobs j
WHERE instr(:roots, '|' || root || '|')
  AND (full_name = :object OR handler > :first_below AND handler < :past_below
       OR EXISTS (SELECT 1 FROM metadata_references WHERE method_id = j.method_id AND +target = :object))
ORDER BY name;

-- A schema is the point of a report. On another object's card it is a detail, so a long list of its fields is only counted.
-- @table dcs if=dcs limit=rows
WITH data_set AS (
    SELECT s.schema, s.name, s.kind, s.rel_path, s.line,
           (SELECT group_concat(data_path) FROM dcs_fields WHERE schema = s.schema AND data_set = s.name AND root = s.root) AS fields,
           (SELECT group_concat(name) FROM dcs_parameters WHERE schema = s.schema AND root = s.root) AS parameters
    FROM dcs_data_sets s
    WHERE s.schema >= :object AND s.schema < :past_below AND (s.schema = :object OR s.schema > :first_below)
      AND instr(:roots, '|' || s.root || '|')
)
SELECT schema, name AS data_set, kind,
       iif(coalesce(:asked, :limit, :more) IS NULL AND length(fields) > iif(:kind LIKE '%Report' OR :kind LIKE '%Template', 2000, 200),
           (length(fields) - length(replace(fields, ',', '')) + 1) || ' fields; `parts=dcs` lists them', fields) AS fields,
       parameters, rel_path, line
FROM data_set;

-- @table dcs_readers if=dcs_readers limit=rows
SELECT referrer AS schema, rel_path, min(line) AS line FROM metadata_references
WHERE target >= :object AND target < :past_below AND (target = :object OR target > :first_below)
  AND kind = 'report_schema' AND instr(:roots, '|' || root || '|')
GROUP BY referrer, rel_path ORDER BY referrer;

-- @table subsystems if=subsystems limit=rows
SELECT DISTINCT subsystem FROM subsystem_content WHERE object = :object AND instr(:roots, '|' || root || '|') ORDER BY 1;

-- @table content if=content limit=rows share=8
SELECT full_name AS name, NULL AS detail FROM metadata
WHERE parent_id = :id AND kind IN ('Subsystem', 'Table', 'Cube', 'Function', 'IntegrationServiceChannel')
UNION ALL SELECT DISTINCT object, NULL FROM subsystem_content WHERE subsystem = :object AND instr(:roots, '|' || root || '|')
UNION ALL SELECT DISTINCT object, NULL FROM functional_option_content WHERE option = :object AND instr(:roots, '|' || root || '|')
UNION ALL SELECT object, iif(auto_record, 'registered automatically', NULL) FROM exchange_plan_content
WHERE exchange_plan = :object AND instr(:roots, '|' || root || '|')
UNION ALL SELECT http_method || ' ' || coalesce(root_url, '') || coalesce(template, ''), handler FROM http_services
WHERE service = :object AND instr(:roots, '|' || root || '|')
UNION ALL SELECT operation || '(' || coalesce(parameters_text, '') || ')', handler FROM web_services
WHERE service = :object AND instr(:roots, '|' || root || '|')
UNION ALL SELECT name, kind FROM xdto_types WHERE package = :object AND instr(:roots, '|' || root || '|');

-- @table elements if=elements limit=rows share=4
SELECT DISTINCT kind, name, type_text AS type, data_path FROM form_elements
WHERE form = :object AND instr(:roots, '|' || root || '|') ORDER BY kind = 'item', kind, line;

-- A row has up to 40 names.
-- @table element_names if=elements compacts=elements limit=rows share=12
WITH named AS (
    SELECT kind, name, (row_number() OVER (PARTITION BY kind ORDER BY min(line)) - 1) / 40 AS portion FROM form_elements
    WHERE form = :object AND instr(:roots, '|' || root || '|') GROUP BY +kind, +name
)
SELECT kind, count(*) AS count, group_concat(name, ', ') AS names_text FROM named
GROUP BY kind, portion ORDER BY kind = 'item', kind, portion;

-- @table handlers if=elements limit=rows
SELECT item, event, handler, call_type, nullif(is_missing, 0) AS is_missing FROM handler_bindings
WHERE owner = :object AND instr(:roots, '|' || root || '|');

-- Unasked, it leaves out what other parts show and what only concerns the look of forms.
-- @table properties if=properties limit=rows
SELECT property, group_concat(value, ', ') AS value FROM metadata_properties
WHERE metadata_id = :id
  AND (:asked IS NOT NULL OR property NOT LIKE 'Default%' AND property NOT LIKE '%Presentation' AND property NOT LIKE '%InputByString'
       AND property NOT IN ('BasedOn', 'RegisterRecords', 'ChoiceMode', 'EditType', 'QuickChoice', 'CreateOnInput', 'ChoiceHistoryOnInput',
                            'UseStandardCommands', 'IncludeHelpInContents', 'FullTextSearch', 'FoldersOnTop'))
GROUP BY property ORDER BY min(line), property;
