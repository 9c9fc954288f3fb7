-- Dialogs do not block
-- Ask and warn with ПоказатьВопрос and ПоказатьПредупреждение or their Асинх forms, not with modal calls.
SELECT caller_id, min(callee_name NOT IN ('Вопрос', 'DoQueryBox', 'Предупреждение', 'DoMessageBox'))
FROM calls
WHERE callee_name IN ('Вопрос', 'DoQueryBox', 'Предупреждение', 'DoMessageBox', 'ПоказатьВопрос', 'ShowQueryBox',
                      'ПоказатьПредупреждение', 'ShowMessageBox', 'ВопросАсинх', 'DoQueryBoxAsync',
                      'ПредупреждениеАсинх', 'DoMessageBoxAsync')
  AND receiver IS NULL AND callee_id IS NULL
GROUP BY caller_id
