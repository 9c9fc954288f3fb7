-- A transaction is rolled back where it begins
-- Call ОтменитьТранзакцию in the same method as НачатьТранзакцию.
SELECT caller_id, max(callee_name IN ('ОтменитьТранзакцию', 'RollbackTransaction'))
FROM calls
WHERE callee_name IN ('НачатьТранзакцию', 'BeginTransaction', 'ОтменитьТранзакцию', 'RollbackTransaction')
GROUP BY caller_id HAVING max(callee_name IN ('НачатьТранзакцию', 'BeginTransaction'))
