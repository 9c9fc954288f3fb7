-- id: missing-event-handler
-- severity: error
-- peers: MissingEventSubscriptionHandler, ScheduledJobHandler, WrongHttpServiceHandler, WrongWebServiceHandler
-- means: The handler of a subscription, scheduled job, service or route is missing. That of a subscription or job
--   must also be exported.
-- fix: Choose an existing handler in the object's properties, or restore the method and mark it Экспорт.
-- means-ru: Нет обработчика подписки, регламентного задания, сервиса или карты маршрута. Обработчик подписки или
--   задания должен быть ещё и экспортным.
-- fix-ru: Выберите существующий обработчик в свойствах объекта или верните метод и пометьте его словом Экспорт.
SELECT rel_path, line, owner AS object, handler AS target,
       'The handler ' || handler || ' of ' || owner || iif(is_missing, ' does not exist', ' is not exported') AS message
FROM handler_bindings
WHERE kind NOT IN ('form_event', 'item_event', 'form_command', 'report_schema')
  AND (is_missing OR kind IN ('subscription', 'scheduled_job') AND NOT is_export);
