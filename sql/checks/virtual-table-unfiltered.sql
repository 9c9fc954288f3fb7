-- id: virtual-table-unfiltered
-- severity: warning
-- standard: 657
-- peers: VirtualTableCallWithoutParameters, ql-virtual-table-filters
-- needs: code_findings
-- means: A virtual table has no parameters. The database computes all of it before any filter applies.
-- fix: Move the conditions on its dimensions into its parameters.
-- means-ru: У виртуальной таблицы нет параметров. СУБД рассчитает её целиком и лишь затем применит отбор.
-- fix-ru: Перенесите условия по измерениям в параметры таблицы.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'virtual-table-unfiltered';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ * ИЗ РегистрНакопления.Урожай.Остатки КАК Т");
                                      //^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ virtual-table-unfiltered
    Запрос.Выполнить();
КонецПроцедуры
*/
