-- id: composite-dereference
-- severity: warning
-- standard: 654
-- peers: QueryNestedFieldsByDot
-- needs: code_findings
-- means: A query has a dot after a field of many types. The table of each type is joined.
-- fix: Narrow the field with ВЫРАЗИТЬ before the dot.
-- means-ru: В запросе стоит точка после поля составного типа. Присоединяются таблицы всех его типов.
-- fix-ru: Перед точкой ограничьте тип поля с помощью ВЫРАЗИТЬ.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'composite-dereference';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Поле.ПометкаУдаления ИЗ (
                                 //^^^^^^^^^^^^^^^^^^^^^^ composite-dereference
    |ВЫБРАТЬ С.Ссылка КАК Поле ИЗ Справочник.Сорта КАК С
    |ОБЪЕДИНИТЬ ВСЕ ВЫБРАТЬ Д.Ссылка ИЗ Документ.Сбор КАК Д) КАК Т");
    Запрос.Выполнить();
КонецПроцедуры
*/
