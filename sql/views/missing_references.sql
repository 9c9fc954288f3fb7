/* Each place that surely names metadata which is not there. `category` is object, named (a form, template, role, option or
   session parameter), value, tabular_section or field. `is_optional` is 1 for an object of an absent library: the method,
   or one beside it that calls it, gets an absent module by name, or at least half of the object's uses are in subsystems
   for the service model. So is it for an external report or processor, which need not be in the dump. */
WITH of_service_model(target) AS (
    SELECT +u.target FROM metadata_references u CROSS JOIN methods m ON m.id = u.method_id
    WHERE u.is_missing = 1 GROUP BY +u.target
    HAVING avg(EXISTS (SELECT 1 FROM subsystem_content s WHERE s.object = m.object
                       AND (+s.subsystem LIKE '%ВМоделиСервиса%' OR +s.subsystem LIKE '%SaaS%'))) >= 0.5
), getting_absent_module(method_id) AS (
    SELECT DISTINCT +caller_id FROM calls WHERE resolution = 'external' AND +is_guarded NOT NULL AND +caller_id NOT NULL
), beside_absent_module(method_id) AS (
    SELECT method_id FROM getting_absent_module
    UNION
    SELECT c.callee_id FROM getting_absent_module g CROSS JOIN calls c ON c.caller_id = g.method_id
    WHERE +c.resolution = 'local' AND +c.callee_id NOT NULL
)
SELECT r.target, r.referrer, r.kind, r.method_id, r.method, r.root, r.rel_path, r.line,
       CASE WHEN r.target LIKE '%.%.EnumValue.%' OR r.target LIKE '%.%.Predefined.%' THEN 'value'
            WHEN r.target LIKE '%.%.Form.%' OR r.target LIKE '%.%.Template.%' OR substr(r.target, 1, instr(r.target, '.') - 1)
                 IN ('CommonForm', 'CommonTemplate', 'Role', 'FunctionalOption', 'SessionParameter') THEN 'named'
            WHEN r.target NOT LIKE '%.%.%' THEN 'object'
            WHEN r.target LIKE 'ExternalDataSource.%' AND r.target NOT LIKE '%.Attribute.%' AND r.kind != 'code' THEN 'object'
            WHEN r.target LIKE '%.%.TabularSection.%' AND r.target NOT LIKE '%.%.TabularSection.%.%' THEN 'tabular_section'
            ELSE 'field' END AS category,
       r.target LIKE 'ExternalReport.%' AND r.referrer NOT LIKE 'ExternalReport.%'
       OR r.target LIKE 'ExternalDataProcessor.%' AND r.referrer NOT LIKE 'ExternalDataProcessor.%'
       OR r.target NOT LIKE '%.%.%' AND r.method_id NOT NULL
          AND (+r.method_id IN beside_absent_module OR +r.target IN of_service_model) AS is_optional
FROM metadata_references r
WHERE r.is_missing = 1 AND +r.is_certain
