-- id: unguarded-optional-module
-- severity: warning
-- means: A module or object of an absent library is used with no test that it exists. Its absence alone is normal.
-- fix: Put the use under ОбщегоНазначения.ПодсистемаСуществует("…"), unless every caller tests that already.
-- means-ru: Модуль или объект отсутствующей библиотеки используется без проверки, что она есть. Само её отсутствие — не
--   ошибка.
-- fix-ru: Поместите обращение под ОбщегоНазначения.ПодсистемаСуществует("…"), если этого не проверяет каждый вызывающий
--   метод.
WITH testing(id) AS (
    SELECT DISTINCT +c.caller_id FROM methods m CROSS JOIN calls c ON c.callee_id = m.id
    WHERE m.name IN ('ПодсистемаСуществует', 'SubsystemExists') AND +c.caller_id NOT NULL
), first_test(caller_id, line) AS (
    -- The test may be in a function of its own.
    SELECT +c.caller_id, min(c.line) FROM testing t CROSS JOIN calls c ON c.callee_id = t.id WHERE c.result_used GROUP BY 1
)
SELECT c.rel_path, min(c.line) AS line, c.caller AS method, c.wanted_module AS target,
       c.wanted_module || ' is not in the configuration, and this method does not test for it' AS message
FROM calls c LEFT JOIN first_test t ON t.caller_id = +c.caller_id
WHERE c.resolution = 'external' AND +c.is_guarded = 0 AND (t.line IS NULL OR t.line >= +c.line)
GROUP BY +c.module_id, +c.caller_id, +c.wanted_module
UNION ALL
SELECT rel_path, line, method, target,
       target || iif(target GLOB 'ExternalReport.*' OR target GLOB 'ExternalDataProcessor.*',
                     ' is not in the dump, so it must be attached when this line runs',
                     ' is not in the configuration, and seems to belong to an absent library')
FROM missing_references WHERE is_optional;
