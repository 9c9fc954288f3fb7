/* The rights that each role has or is denied. `origin` is `listed` if the role's file says so, and `default` if the role sets
   rights for new objects and its file is silent. Defaults are given for the main rights of whole objects. A document that
   cannot be posted has no rights of posting. */
WITH rights_of_kinds(right_name, kinds) AS (
    VALUES ('Read', 'stored register Constant DocumentJournal Sequence'), ('Insert', 'stored'),
           ('Update', 'stored register Constant Sequence'), ('Delete', 'stored'), ('Posting', 'Document'), ('UndoPosting', 'Document'),
           ('View', 'stored register Constant DocumentJournal Report DataProcessor CommonForm CommonCommand FilterCriterion Subsystem'),
           ('Edit', 'stored register Constant'), ('Use', 'Report DataProcessor'), ('Get', 'SessionParameter'), ('Set', 'SessionParameter')
)
SELECT * FROM (
    SELECT role, object, right_name, granted, 'listed' AS origin, condition, root, rel_path, line FROM role_rights
    UNION ALL
    SELECT p.full_name, m.full_name, k.right_name, 1, 'default', NULL, p.root, p.rel_path, p.line
    FROM metadata_properties p CROSS JOIN metadata m CROSS JOIN rights_of_kinds k
    WHERE p.property = 'SetForNewObjects' AND +p.value = 'true'
      AND m.kind IN ('Catalog', 'Document', 'ExchangePlan', 'BusinessProcess', 'Task', 'ChartOfAccounts', 'ChartOfCalculationTypes',
                     'ChartOfCharacteristicTypes', 'InformationRegister', 'AccumulationRegister', 'AccountingRegister',
                     'CalculationRegister', 'Constant', 'DocumentJournal', 'Sequence', 'Report', 'DataProcessor', 'CommonForm',
                     'CommonCommand', 'FilterCriterion', 'Subsystem', 'SessionParameter')
      AND +m.belonging = 'own' AND +m.root = p.root
      AND (instr(' ' || k.kinds || ' ', ' ' || m.kind || ' ')
           OR instr(k.kinds, CASE WHEN m.kind GLOB '*Register' THEN 'register'
                                  WHEN m.kind GLOB 'ChartOf*' OR m.kind IN ('Catalog', 'Document', 'ExchangePlan', 'BusinessProcess', 'Task')
                                  THEN 'stored' END))
      AND k.right_name NOT IN (SELECT r.right_name FROM role_rights r
                               WHERE r.object = m.full_name AND +r.role = p.full_name AND +r.root = p.root)
)
WHERE NOT ((right_name GLOB '*Posting*' OR right_name = 'InteractiveChangeOfPosted')
           AND +object IN (SELECT full_name FROM metadata_properties WHERE property = 'Posting' AND +value = 'Deny'))
