-- id: wrong-context.platform
-- needs: code_findings
-- The same for the platform's types and properties that the client lacks.
SELECT rel_path, line, method, target, message, severity != 'error' AS is_undecided
FROM code_findings WHERE check_id = 'wrong-context';
/* Example in a form:
&НаКлиенте
Процедура Показать()
    Сообщить(Новый Запрос);
                 //^^^^^^ wrong-context
КонецПроцедуры
*/
