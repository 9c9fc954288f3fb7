-- The public interface is documented
-- Write a comment above each exported method in ПрограммныйИнтерфейс.
SELECT id, doc IS NOT NULL FROM methods WHERE api = 'public'
