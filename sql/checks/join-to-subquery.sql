-- id: join-to-subquery
-- severity: warning
-- standard: 655
-- peers: JoinWithSubQuery, ql-join-to-sub-query
-- needs: code_findings
-- means: A query joins a subquery. The database cannot estimate its size, and may choose a very slow plan.
-- fix: Put the subquery into a temporary table, and join that.
-- means-ru: В запросе есть соединение с вложенным запросом. СУБД не может оценить его размер и может выбрать очень
--   медленный план.
-- fix-ru: Поместите вложенный запрос во временную таблицу и соединяйтесь с ней.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'join-to-subquery';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка ИЗ Справочник.Сорта КАК Т
    |ЛЕВОЕ СОЕДИНЕНИЕ (ВЫБРАТЬ С.Влага ИЗ Справочник.Сорта КАК С) КАК П ПО П.Влага = Т.Влага");
                    //^^^^^^^^ join-to-subquery
    Запрос.Выполнить();
КонецПроцедуры
*/
