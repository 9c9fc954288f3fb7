-- id: wrong-arguments.global
-- The same for the platform's global functions. No table holds their parameters, so check_bsl words the message.
SELECT c.rel_path, c.line, c.caller AS method, c.callee_name AS target, coalesce(
           (SELECT message FROM check_bsl(iif(c.result_used, 'X = ', '') || c.callee_name || '(' || c.args_text || ')')
            WHERE kind IN ('argument_count', 'procedure_as_value') ORDER BY line, col),
           c.callee_name || ' cannot be called so') AS message
FROM calls c
WHERE c.fault IN ('too_few_arguments', 'too_many_arguments', 'procedure_as_value') AND +c.resolution = 'platform_global';
/* Example:
Функция Длина(Текст) Экспорт
    Возврат СтрДлина(Текст, 1, 2);
          //^^^^^^^^ wrong-arguments
КонецФункции
*/
