-- Messages go through the project's wrapper
-- Report to the user with the project's СообщитьПользователю, not with Сообщить.
SELECT caller_id, min(callee_id IS NOT NULL)
FROM calls
WHERE callee_name IN ('СообщитьПользователю', 'MessageToUser', 'Сообщить', 'Message')
  AND (callee_id IS NOT NULL OR receiver IS NULL)
GROUP BY caller_id
