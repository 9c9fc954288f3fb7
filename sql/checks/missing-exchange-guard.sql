-- id: missing-exchange-guard
-- severity: warning
-- standard: 773
-- peers: DataExchangeLoading, data-exchange-load
-- means: A handler of writing or deleting does not look at ОбменДанными.Загрузка, and nor does anything that it calls.
--   Its logic then runs on data that an exchange is loading. A comment that speaks of ОбменДанными counts as a
--   decision.
-- fix: Begin the handler with Если ОбменДанными.Загрузка Тогда Возврат; КонецЕсли.
-- means-ru: Обработчик записи или удаления не проверяет ОбменДанными.Загрузка, как и вызываемые им методы. Его логика
--   сработает и на данных, загружаемых обменом. Комментарий со словом ОбменДанными считается осознанным решением.
-- fix-ru: Начните обработчик с Если ОбменДанными.Загрузка Тогда Возврат; КонецЕсли.
WITH handlers(id) AS (
    SELECT DISTINCT +method_id FROM entry_points
    WHERE kind IN ('object_event', 'subscription') AND +event IN ('BeforeWrite', 'OnWrite', 'BeforeDelete')
)
SELECT t.rel_path, t.line, t.object, t.full_name AS method, t.full_name || ' also runs while an exchange loads data' AS message
FROM handlers h CROSS JOIN methods t ON t.id = h.id
WHERE EXISTS (SELECT 1 FROM calls WHERE caller_id = t.id)
  AND t.body NOT LIKE '%ОбменДанными%' AND t.body NOT LIKE '%DataExchange%'
  AND coalesce(t.doc, '') NOT LIKE '%ОбменДанными%' AND coalesce(t.doc, '') NOT LIKE '%DataExchange%'
  AND NOT EXISTS (
      SELECT 1 FROM callees(t.id, 2) c CROSS JOIN methods n ON n.id = c.method_id
      WHERE n.body LIKE '%ОбменДанными.Загрузка%' OR n.body LIKE '%DataExchange.Load%');
/* Example in a document's module:
Процедура ПриЗаписи(Отказ)
//        ^^^^^^^^^ missing-exchange-guard
    Сообщить("Записан");
КонецПроцедуры

Procedure BeforeDelete(Cancel)
    If DataExchange.Load Then
        Return;
    EndIf;
    Message("Deleted");
EndProcedure
*/
