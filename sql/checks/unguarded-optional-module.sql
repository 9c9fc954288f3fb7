-- id: unguarded-optional-module
-- severity: warning
-- means: A module that is absent from this configuration is used with no test that it exists. An absent module alone
--   is normal.
-- fix: Put the call under ОбщегоНазначения.ПодсистемаСуществует("…"), unless every caller tests that already.
SELECT c.rel_path, min(c.line) AS line, m.object, c.caller AS method, c.wanted_module AS target,
       c.wanted_module || ' is not in the configuration, and this method does not test for it' AS message
FROM calls c CROSS JOIN modules m ON m.id = c.module_id
WHERE c.resolution = 'external' AND +c.is_guarded = 0
GROUP BY +c.module_id, +c.caller_id, +c.wanted_module;
