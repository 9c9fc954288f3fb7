-- Write handlers step aside during an exchange
-- Test ОбменДанными.Загрузка in an object's ПередЗаписью, ПриЗаписи and ПередУдалением.
SELECT m.id, m.body LIKE '%ОбменДанными.Загрузка%' OR m.body LIKE '%DataExchange.Load%'
FROM methods m JOIN modules o ON o.id = m.module_id
WHERE m.name IN ('ПередЗаписью', 'ПриЗаписи', 'ПередУдалением', 'BeforeWrite', 'OnWrite', 'BeforeDelete')
  AND o.module_type IN ('ObjectModule', 'RecordSetModule', 'ValueManagerModule')
