-- id: invalid-query
-- severity: error
-- peers: QueryParseError
-- needs: code_findings
-- means: The platform rejects a query. Its syntax is broken, a function is unknown, a field is ungrouped or ambiguous,
--   or the parts of a union differ in width.
-- fix: Correct the text as the message says, and open it in the query wizard.
-- means-ru: Платформа не примет запрос. Нарушен синтаксис, функция неизвестна, поле не сгруппировано или неоднозначно
--   либо в частях объединения разное число полей.
-- fix-ru: Исправьте текст, как сказано в сообщении, и откройте его в конструкторе запроса.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'invalid-query';
/* Example:
Процедура Прочитать() Экспорт
    Запрос = Новый Запрос("ВЫБРАТЬ Т.Ссылка, СУММА(Т.Влага) ИЗ Справочник.Сорта КАК Т");
                                 //^^^^^^^^ invalid-query
    Запрос.Выполнить();
КонецПроцедуры
*/
