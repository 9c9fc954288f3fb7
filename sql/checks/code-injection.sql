-- id: code-injection
-- severity: warning
-- standard: 770
-- peers: ExecuteExternalCode, ExecuteExternalCodeInCommonModule
-- means: Text from the client or from a request reaches Выполнить or Вычислить on the server. Safe mode only limits
--   what that code can do.
-- fix: Take a key instead of code, and choose the action on the server. Or look the text up in Метаданные or in a list
--   before it is used.
-- means-ru: Текст с клиента или из запроса попадает в Выполнить или Вычислить на сервере. Безопасный режим лишь
--   ограничивает возможности такого кода.
-- fix-ru: Передавайте ключ вместо кода и выбирайте действие на сервере либо заранее проверяйте текст по метаданным
--   или по списку.
SELECT rel_path, line, method, source AS target, steps,
       'Text from ' || iif(entered_by = 'client', 'the client', 'a request') || ' is run as code: ' || path_text AS message
FROM flows('code');
/* Example in a form:
&НаКлиенте
Процедура Спросить(Ввод)
    Ответить(Ввод);
КонецПроцедуры

&НаСервереБезКонтекста
Процедура Ответить(Ввод)
    Выполнить("Сообщить(Ввод)");
    Выполнить("Полив." + Ввод + "()");
  //^^^^^^ code-injection
КонецПроцедуры
*/
