-- id: query-injection
-- severity: warning
-- means: Text from the client or from a request becomes part of the text of a query.
-- fix: Pass values with УстановитьПараметр. Take the names of tables and fields from Метаданные, and numbers
--   through Формат.
-- means-ru: Текст с клиента или из запроса становится частью текста запроса к базе.
-- fix-ru: Передавайте значения через УстановитьПараметр. Имена таблиц и полей берите из метаданных, числа
--   подставляйте через Формат.
SELECT rel_path, line, method, source AS target, steps,
       'Text from ' || iif(entered_by = 'client', 'the client', 'a request') || ' becomes part of a query: ' || path_text AS message
FROM flows('query');
/* Example in a form:
&НаКлиенте
Процедура Спросить(Ввод)
    Ответить(Ввод);
КонецПроцедуры

&НаСервереБезКонтекста
Процедура Ответить(Ввод)
    Запрос = Новый Запрос;
    Запрос.Текст = "ВЫБРАТЬ " + Ввод; Запрос.Выполнить();
  //^^^^^^ query-injection
КонецПроцедуры
*/
