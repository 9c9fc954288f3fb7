-- id: command-injection
-- severity: warning
-- standard: 774
-- peers: ExternalAppStarting
-- means: Text from the client or from a request becomes part of a command line on the server.
-- fix: Build the command from constants, and hand the data over in a file. Or look the text up in a list first.
-- means-ru: Текст с клиента или из запроса становится частью командной строки на сервере.
-- fix-ru: Собирайте команду из констант, а данные передавайте в файле либо заранее проверяйте текст по списку.
SELECT rel_path, line, method, source AS target, steps,
       'Text from ' || iif(entered_by = 'client', 'the client', 'a request') || ' becomes part of a command line: ' || path_text AS message
FROM flows('command');
/* Example in a form:
&НаКлиенте
Процедура Спросить(Ввод)
    Ответить(Ввод);
КонецПроцедуры

&НаСервереБезКонтекста
Процедура Ответить(Ввод)
    ЗапуститьПриложение("sync");
    ЗапуститьПриложение("ping " + Ввод);
  //^^^^^^ command-injection
КонецПроцедуры
*/
