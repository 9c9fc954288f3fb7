-- id: query-missing-field.derived
-- needs: code_findings
-- The same for the columns of temporary tables and subqueries.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'query-missing-field';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ П.Цвет ИЗ (ВЫБРАТЬ Т.Влага ИЗ Справочник.Сорта КАК Т) КАК П");
                                 //^^^^^^ query-missing-field
    Запрос.Выполнить();
КонецПроцедуры
*/
