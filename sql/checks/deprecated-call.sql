-- id: deprecated-call
-- severity: warning
-- standard: 453
-- peers: DeprecatedMethodCall
-- means: Code that is not deprecated itself calls a deprecated method, which a later version may remove.
-- fix: Call what the method's comment names instead.
-- means-ru: Код, который сам не устарел, вызывает устаревший метод. В следующей версии его могут удалить.
-- fix-ru: Вызовите метод, названный в комментарии к устаревшему.
SELECT c.rel_path, c.line, m.object, c.caller AS method, t.full_name AS target, t.full_name || ' is deprecated' AS message
FROM methods t CROSS JOIN calls c ON c.callee_id = t.id CROSS JOIN modules m ON m.id = c.module_id
LEFT JOIN methods s ON s.id = c.caller_id
WHERE t.is_deprecated = 1 AND c.confidence > 0.5 AND c.module_id != t.module_id AND s.is_deprecated IS NOT 1;
