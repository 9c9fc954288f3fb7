-- id: value-cannot-cross
-- severity: warning
-- peers: transfer-object-between-client-server
-- needs: code_findings
-- means: A value table, an object or another value of the server alone passes between the client and the server. The
--   call fails in the thin and the web client.
-- fix: Pass a reference, an array of structures, or an address in the temporary storage.
-- means-ru: Между клиентом и сервером передаётся таблица значений, объект или другое серверное значение. В тонком и
--   веб-клиенте вызов завершится ошибкой.
-- fix-ru: Передавайте ссылку, массив структур или адрес во временном хранилище.
SELECT rel_path, line, method, target, message
FROM code_findings WHERE check_id = 'value-cannot-cross';
/* Example in a form:
&НаКлиенте
Процедура Показать()
    Сообщить(ТаблицаСортов());
           //^^^^^^^^^^^^^ value-cannot-cross
КонецПроцедуры

&НаСервере
Функция ТаблицаСортов()
    Возврат Новый ТаблицаЗначений;
КонецФункции
*/
