-- name: owner_policy
SELECT t.policy::text FROM tiermem.owners o JOIN tiermem.tenants t ON t.id = o.tenant WHERE o.owner_id = :owner_id;

-- name: facts_by_id
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND id = ANY(:ids) ORDER BY seq;

-- name: evidence
SELECT s.fact_seq, m.session_id, m.message_id, s.excerpt
FROM (
    SELECT *, count(*) OVER (PARTITION BY fact_seq) AS total,
        row_number() OVER (PARTITION BY fact_seq ORDER BY said_at, arrival, seq) AS place
    FROM tiermem.statements
    WHERE owner_id = :owner_id AND fact_seq = ANY(:fact_seqs) AND message_seq IS NOT NULL
) s
JOIN tiermem.messages m ON m.owner_id = s.owner_id AND m.seq = s.message_seq
WHERE s.place = 1 OR s.place > s.total - :newest
ORDER BY s.place;

-- name: matching_facts
SELECT seq FROM tiermem.facts f
WHERE owner_id = :owner_id AND admitted AND concat_ws(
    ' ', text, nullif(subject, 'me'), subject_name, relation, predicate, :predicates::jsonb ->> predicate,
    scope, :scopes::jsonb ->> scope,
    (SELECT string_agg(excerpt, ' ') FROM tiermem.statements s WHERE s.owner_id = f.owner_id AND s.fact_seq = f.seq)
) ILIKE ALL(:patterns::text[]);

-- name: list_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND seq > :after AND admitted
    AND :subject IN ('', subject) AND :predicate IN ('', predicate)
    AND (:contains = '' OR strpos(lower(text || ' ' || predicate), lower(:contains)) > 0)
    AND (:matching::bigint[] IS NULL OR seq = ANY(:matching))
    AND CASE
        WHEN :include_expired THEN NOT :is_past OR valid_from <= :at
        ELSE (valid_from <= :at OR :include_upcoming) AND (valid_to IS NULL OR valid_to > :at) AND (:is_past OR NOT faded)
    END
ORDER BY seq LIMIT :limit;

-- name: list_newest_facts
-- The same, backwards: an order chosen by a parameter could not use the index.
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND seq < :after AND admitted
    AND :subject IN ('', subject) AND :predicate IN ('', predicate)
    AND (:contains = '' OR strpos(lower(text || ' ' || predicate), lower(:contains)) > 0)
    AND (:matching::bigint[] IS NULL OR seq = ANY(:matching))
    AND CASE
        WHEN :include_expired THEN NOT :is_past OR valid_from <= :at
        ELSE (valid_from <= :at OR :include_upcoming) AND (valid_to IS NULL OR valid_to > :at) AND (:is_past OR NOT faded)
    END
ORDER BY seq DESC LIMIT :limit;

-- name: newly_pinned
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND version > :after AND pinned AND (decide_by IS NOT NULL OR status = 'active')
ORDER BY seq LIMIT 200;
