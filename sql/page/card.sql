/*
description = "An object or an element under one."
profile = "all"
position = 0
budget = 4000000

[parameters]
name = { type = "string", required = true }
*/

-- @let
SELECT min(full_name) AS full_name, count(DISTINCT full_name) AS meanings, group_concat(DISTINCT full_name) AS candidates
FROM resolve(:name, 'object');

-- @refuse
SELECT iif(:meanings, :name || ' may mean: ' || :candidates, :name || ' is not in the index.') WHERE :meanings != 1;

-- @fields
SELECT m.full_name, m.name, max(m.synonym) AS synonym, group_concat(m.root, ', ') AS roots, max(p.full_name) AS parent
FROM metadata m LEFT JOIN metadata p ON p.id = m.parent_id WHERE m.full_name = :full_name;

-- @table attributes optional limit=1000
SELECT full_name, coalesce(tabular_section || '.', '') || name AS name, max(synonym) AS synonym,
       group_concat(DISTINCT type_text) AS type_text
FROM object_attributes WHERE object = :full_name OR full_name = :full_name
GROUP BY +full_name, tabular_section
ORDER BY tabular_section, kind IN ('StandardAttribute', 'CommonAttribute'), min(line);

-- @table modules optional limit=300
SELECT iif(name = :full_name OR module_type = 'CommonModule', name, replace(name, :full_name || '.', '')) AS name, rel_path, lines
FROM modules WHERE object = :full_name OR owner = :full_name;

-- @table elements optional limit=500
SELECT full_name, name, kind, max(synonym) AS synonym FROM metadata
WHERE parent_id IN (SELECT id FROM metadata WHERE full_name = :full_name) AND kind != 'StandardAttribute'
  AND NOT EXISTS (SELECT 1 FROM object_attributes WHERE metadata_id = metadata.id)
GROUP BY +full_name ORDER BY kind, min(line);

-- @table movements optional limit=300
SELECT DISTINCT document, register FROM register_movements
WHERE document = :full_name OR register = :full_name AND document IS NOT NULL;

-- @table usedBy optional limit=200
SELECT referrer, replace(group_concat(DISTINCT kind), ',', ', ') AS kinds, sum(is_certain) AS certain, sum(NOT is_certain) AS possible
FROM metadata_references WHERE target = :full_name AND kind != 'right' GROUP BY referrer ORDER BY certain DESC, referrer;

-- @let
SELECT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'effective_rights') AS has_defaults;

-- @table rights if=has_defaults optional limit=200
SELECT role, group_concat(right_name || iif(origin = 'default', ' (по умолчанию)', ''), ', ') AS rights
FROM effective_rights WHERE object = :full_name AND granted GROUP BY role;

-- @table rights if=!has_defaults optional limit=200
SELECT role, group_concat(right_name, ', ') AS rights FROM role_rights WHERE object = :full_name AND granted GROUP BY role;
