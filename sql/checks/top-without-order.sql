-- id: top-without-order
-- severity: warning
-- standard: 412
-- peers: SelectTopWithoutOrderBy
-- needs: code_findings
-- means: A query takes ПЕРВЫЕ N rows in no order. Which rows it gets is up to the database.
-- fix: Add УПОРЯДОЧИТЬ ПО.
-- means-ru: Запрос выбирает ПЕРВЫЕ N строк без упорядочивания. Какие строки он получит, решает СУБД.
-- fix-ru: Добавьте УПОРЯДОЧИТЬ ПО.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'top-without-order';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ ПЕРВЫЕ 10 Т.Ссылка ИЗ Справочник.Сорта КАК Т");
                                 //^^^^^^ top-without-order
    Запрос.Выполнить();
КонецПроцедуры
*/
