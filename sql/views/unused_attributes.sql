/* Attributes that no code, query, form, schema or string names. Rights do not count as a use. */
SELECT a.full_name, a.synonym, a.root, a.rel_path, a.line
FROM metadata a
WHERE a.kind = 'Attribute' AND a.belonging = 'own'
  AND NOT EXISTS (SELECT 1 FROM metadata_references r WHERE r.target = a.full_name AND r.kind <> 'right')
