/* The number of calls from the objects of one subsystem to those of another that it does not itself include. */
WITH content AS (SELECT DISTINCT subsystem, object FROM subsystem_content)
SELECT a.subsystem AS source, b.subsystem AS target, sum(c.call_count) AS call_count, count(DISTINCT c.target) AS object_count
FROM object_coupling c JOIN content a ON a.object = c.source JOIN content b ON b.object = c.target
WHERE NOT EXISTS (SELECT 1 FROM subsystem_content own WHERE own.object = c.target AND +own.subsystem = a.subsystem)
GROUP BY a.subsystem, b.subsystem
