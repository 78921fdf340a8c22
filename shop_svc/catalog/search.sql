-- name: prefer_the_index
-- Statistics lag behind an import, and the planner would then read every product for each keyword.
SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true);

-- name: find_products
-- What may be excluded comes last and is not left out, since only the rules can tell "peanut-free" from "peanut".
-- `catalog + 0` keeps the planner off the primary key.
SELECT k.number, found.*
FROM unnest(
    :every::text[]::tsquery[], :in_order::text[]::tsquery[], :in_title::text[]::tsquery[],
    :heads_title::text[]::tsquery[], :on_shelf::text[]::tsquery[], :in_department::text[]::tsquery[],
    :sure::text[]::tsquery[]
) WITH ORDINALITY AS k (every, in_order, in_title, heads_title, on_shelf, in_department, sure, number),
LATERAL (
    SELECT best.id, best.title, best.category, best.description, best.price,
        best.words @@ k.in_order AS in_order, best.words @@ k.in_title AS in_title,
        best.words @@ k.heads_title AS heads_title, best.words @@ k.on_shelf AS on_shelf,
        best.words @@ k.in_department AS in_department, best.words @@ k.sure AS sure
    FROM (
        SELECT p.* FROM shop.products p
        WHERE p.words @@ k.every AND p.catalog + 0 = :catalog
            AND (:min_price::float8 IS NULL OR p.price >= :min_price)
            AND (:max_price::float8 IS NULL OR p.price <= :max_price)
        ORDER BY NOT p.words @@ (SELECT :claimed::text::tsquery) AND p.words @@ (SELECT :avoided::text::tsquery),
            p.words @@ k.sure DESC,
            p.words @@ k.in_order DESC,
            p.words @@ k.on_shelf OR p.words @@ k.in_department DESC,
            p.words @@ (SELECT :claimed::text::tsquery) DESC,
            p.words @@ (SELECT :liked::text::tsquery) DESC,
            CASE WHEN :favours THEN ts_rank(p.words, (SELECT :favoured::text::tsquery)) END DESC,
            -- A sample of a whole department, and otherwise the plainest titles.
            CASE WHEN p.words @@ k.in_department THEN hashtext(p.id) % 1000 - 1000
                WHEN p.words @@ k.heads_title THEN octet_length(p.title)
                ELSE octet_length(p.title) + 10000 END,
            p.id
        LIMIT :most
    ) best
) found;

-- name: sample_products
SELECT k.number, found.*
FROM unnest(:queries::text[]::tsquery[]) WITH ORDINALITY AS k (query, number),
LATERAL (
    SELECT id, title, category, description, price FROM shop.products
    WHERE words @@ k.query AND catalog + 0 = :catalog LIMIT :most
) found;
