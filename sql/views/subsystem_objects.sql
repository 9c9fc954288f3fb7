/* The objects of each subsystem and of those nested in it, each once. `is_own` is 1 if the subsystem itself lists the object.
   A configuration and its extensions count together, under the configuration's `root`. */
SELECT listed.subsystem, listed.object,
       EXISTS (SELECT 1 FROM subsystem_content own CROSS JOIN roots r ON r.name = own.root
               WHERE own.object = listed.object AND +own.subsystem = listed.subsystem AND listed.root = coalesce(r.base, r.name)) AS is_own,
       coalesce(code.module_count, 0) AS module_count, coalesce(code.lines, 0) AS lines, listed.root
FROM (
    SELECT DISTINCT s.full_name AS subsystem, c.object, coalesce(r.base, r.name) AS root
    FROM roots r CROSS JOIN metadata s ON s.kind = 'Subsystem' AND +s.root = r.name
    -- `/` is the character after the dot.
    CROSS JOIN subsystem_content c ON c.subsystem >= s.full_name AND c.subsystem < s.full_name || '/' AND +c.root = s.root
) listed
LEFT JOIN (
    SELECT m.object, coalesce(r.base, r.name) AS root, count(*) AS module_count, sum(m.lines) AS lines
    FROM roots r CROSS JOIN modules m ON m.root = r.name
    GROUP BY m.object, coalesce(r.base, r.name)
) code ON code.object = listed.object AND code.root = listed.root
