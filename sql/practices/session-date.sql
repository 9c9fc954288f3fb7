-- Time comes from the session
-- Call ТекущаяДатаСеанса, not ТекущаяДата.
SELECT caller_id, min(callee_name IN ('ТекущаяДатаСеанса', 'CurrentSessionDate'))
FROM calls
WHERE callee_name IN ('ТекущаяДатаСеанса', 'CurrentSessionDate', 'ТекущаяДата', 'CurrentDate') AND receiver IS NULL
GROUP BY caller_id
