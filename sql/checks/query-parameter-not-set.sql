-- id: query-parameter-not-set
-- severity: error
-- needs: code_findings
-- means: A query runs without a parameter that its text names.
-- fix: Call УстановитьПараметр before the query runs, or correct the name.
-- means-ru: Запрос выполняется без параметра, который назван в его тексте.
-- fix-ru: Вызовите УстановитьПараметр до выполнения запроса или исправьте имя.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'query-parameter-not-set';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка ИЗ Справочник.Сорта КАК Т ГДЕ Т.Влага > &Порог");
                                                                                  //^^^^^^ query-parameter-not-set
    Запрос.Выполнить();
КонецПроцедуры
*/
