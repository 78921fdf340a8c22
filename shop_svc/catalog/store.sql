-- name: catalog
SELECT catalog, stamp, products FROM shop.catalogs WHERE tenant = :tenant;

-- name: has_any_catalog
SELECT EXISTS (SELECT FROM shop.catalogs WHERE products > 0);

-- name: add_catalog
INSERT INTO shop.catalogs (tenant)
SELECT :tenant WHERE NOT EXISTS (SELECT FROM shop.catalogs WHERE tenant = :tenant)
ON CONFLICT DO NOTHING;

-- name: lock_catalog
UPDATE shop.catalogs SET stamp = gen_random_uuid() WHERE tenant = :tenant RETURNING catalog;

-- name: earlier_reply
WITH expired AS (DELETE FROM shop.requests WHERE catalog = :catalog AND made_at < :now::timestamptz - interval '30 days')
SELECT reply FROM shop.requests
WHERE catalog = :catalog AND call = :call AND request_id = :request_id
    AND made_at >= :now::timestamptz - interval '30 days';

-- name: keep_reply
INSERT INTO shop.requests (catalog, call, request_id, reply, made_at) VALUES (:catalog, :call, :request_id, :reply, :now);

-- name: products
SELECT id, title, category, description, price FROM shop.products WHERE catalog = :catalog AND id = ANY(:ids);

-- name: list_products
SELECT id, title, category, description, price FROM shop.products
WHERE catalog = (SELECT catalog FROM shop.catalogs WHERE tenant = :tenant) AND id > :after
ORDER BY id LIMIT :limit;

-- name: put_products
INSERT INTO shop.products AS old (catalog, id, title, category, description, price, words)
SELECT :catalog, * FROM unnest(
    :ids::text[], :titles::text[], :categories::text[], :descriptions::text[], :prices::float8[],
    :words::text[]::tsvector[]
)
ON CONFLICT (catalog, id) DO UPDATE
SET (title, category, description, price, words)
    = (excluded.title, excluded.category, excluded.description, excluded.price, excluded.words)
WHERE (old.title, old.category, old.description, old.price, old.words)
    IS DISTINCT FROM (excluded.title, excluded.category, excluded.description, excluded.price, excluded.words)
RETURNING id;

-- name: delete_products
DELETE FROM shop.products WHERE catalog = :catalog AND id = ANY(:ids) RETURNING category;

-- name: count_products
UPDATE shop.catalogs SET products = products + :more WHERE catalog = :catalog RETURNING products;

-- name: count_in_categories
INSERT INTO shop.categories AS old (catalog, name, products)
SELECT :catalog, * FROM unnest(:names::text[], :more::integer[])
ON CONFLICT (catalog, name) DO UPDATE SET products = old.products + excluded.products;

-- name: drop_empty_categories
WITH dropped AS (DELETE FROM shop.categories WHERE catalog = :catalog AND products = 0)
SELECT count(*) FROM shop.categories WHERE catalog = :catalog AND products > 0;

-- name: categories
SELECT name, embedder, vector FROM shop.categories WHERE catalog = :catalog ORDER BY products DESC, name;

-- name: knowledge
SELECT knowledge FROM shop.catalogs WHERE tenant = :tenant;

-- name: put_knowledge
UPDATE shop.catalogs SET knowledge = :knowledge WHERE catalog = :catalog;
