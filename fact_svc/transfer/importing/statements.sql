-- name: ends_earlier
SELECT EXISTS (
    SELECT FROM tiermem.facts
    WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope
        AND md5(value_key) = md5(:value_key) AND admitted AND valid_to < :valid_to
);

-- name: statements_awaiting
SELECT * FROM tiermem.statements
WHERE owner_id = :owner_id AND kind = 'replace' AND successor_key = ANY(:keys) AND said_at = ANY(:times);
