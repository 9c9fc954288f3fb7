-- Methods lie in regions
-- Put each new method into one of the module's regions.
SELECT id, region IS NOT NULL FROM methods
