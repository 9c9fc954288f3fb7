/* The size of each subsystem with those nested in it. An object counts once, however many of them list it, so children may add up
   to more than their parent. A configuration and its extensions count together, under the configuration's `root`. */
SELECT s.subsystem, s.parent, s.synonym, coalesce(o.object_count, 0) AS object_count, coalesce(o.module_count, 0) AS module_count,
       coalesce(o.lines, 0) AS lines, s.root, d.rel_path, d.line
FROM (
    SELECT m.full_name AS subsystem, max(p.full_name) AS parent, max(m.synonym) AS synonym, coalesce(r.base, r.name) AS root,
           coalesce(min(CASE WHEN m.belonging = 'own' THEN m.id END), min(m.id)) AS metadata_id
    FROM metadata m CROSS JOIN roots r ON r.name = m.root LEFT JOIN metadata p ON p.id = m.parent_id
    WHERE m.kind = 'Subsystem'
    GROUP BY +m.full_name, coalesce(r.base, r.name)
) s
CROSS JOIN metadata d ON d.id = s.metadata_id
LEFT JOIN (
    SELECT subsystem, root, count(*) AS object_count, sum(module_count) AS module_count, sum(lines) AS lines
    FROM subsystem_objects GROUP BY subsystem, root
) o ON o.subsystem = s.subsystem AND o.root = s.root
