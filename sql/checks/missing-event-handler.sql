-- id: missing-event-handler
-- severity: error
-- means: The handler of a subscription, scheduled job, service or route is missing. That of a subscription or job
--   must also be exported.
-- fix: Choose an existing handler in the object's properties, or restore the method and mark it Экспорт.
SELECT rel_path, line, owner AS object, handler AS target,
       'The handler ' || handler || ' of ' || owner || iif(is_missing, ' does not exist', ' is not exported') AS message
FROM handler_bindings
WHERE kind NOT IN ('form_event', 'item_event', 'form_command', 'report_schema')
  AND (is_missing OR kind IN ('subscription', 'scheduled_job') AND NOT is_export);
