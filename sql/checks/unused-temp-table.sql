-- id: unused-temp-table
-- severity: warning
-- standard: 777
-- needs: code_findings
-- means: A query fills a temporary table that nothing reads.
-- fix: Delete the statement that fills it, or correct the name where it should be read.
-- means-ru: Запрос заполняет временную таблицу, которую никто не читает.
-- fix-ru: Удалите запрос, который её заполняет, или исправьте имя там, где она должна читаться.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'unused-temp-table';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка ПОМЕСТИТЬ Лишняя ИЗ Справочник.Сорта КАК Т;
                                                    //^^^^^^ unused-temp-table
    |ВЫБРАТЬ Т.Влага ИЗ Справочник.Сорта КАК Т");
    Запрос.Выполнить();
КонецПроцедуры
*/
