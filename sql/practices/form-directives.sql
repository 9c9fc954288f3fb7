-- Form methods name their context
-- Give each method of a form module a compilation directive.
SELECT m.id, m.directive IS NOT NULL
FROM modules o JOIN methods m ON m.module_id = o.id
WHERE o.module_type = 'FormModule'
