-- id: privileged-export
-- severity: warning
-- standard: 485
-- means: Any client can call this export, and it runs with no checks of rights.
-- fix: Check the user's rights first, or move the method to a module without ServerCall.
-- means-ru: Этот экспортный метод может вызвать любой клиент, а выполняется он без проверки прав.
-- fix-ru: Сначала проверьте права пользователя или перенесите метод в модуль без флага «Вызов сервера».
SELECT t.rel_path, coalesce(min(c.line), t.line) AS line, t.object, t.full_name AS method,
       t.full_name || ' can be called from the client, and '
       || iif(f.is_privileged, 'its module is privileged', 'turns on privileged mode') AS message
FROM common_modules f CROSS JOIN modules m ON m.owner = f.full_name CROSS JOIN methods t ON t.module_id = m.id
LEFT JOIN calls c ON c.caller_id = t.id AND +c.effect = 'privileged_mode'
WHERE f.server_call AND f.belonging = 'own' AND t.is_export AND (f.is_privileged OR c.id NOT NULL)
GROUP BY +t.id;
