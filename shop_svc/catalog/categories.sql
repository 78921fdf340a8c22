-- name: categories_never_embedded
SELECT name FROM shop.categories WHERE catalog = :catalog AND vector IS NULL ORDER BY products DESC LIMIT :limit;

-- name: keep_vectors
UPDATE shop.categories c SET embedder = :embedder, vector = given.vector
FROM unnest(:names::text[], :vectors::bytea[]) AS given (name, vector)
WHERE c.catalog = :catalog AND c.name = given.name;
