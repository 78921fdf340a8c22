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

-- name: list_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND seq > :after AND admitted
    AND :subject IN ('', subject) AND :predicate IN ('', predicate)
    AND (:contains = '' OR strpos(lower(text || ' ' || predicate), lower(:contains)) > 0)
    AND CASE
        WHEN :include_expired THEN NOT :is_past OR valid_from <= :at
        ELSE valid_from <= :at AND (valid_to IS NULL OR valid_to > :at) AND (:is_past OR NOT faded)
    END
ORDER BY seq LIMIT :limit;

-- name: list_newest_facts
-- The same, backwards: an order chosen by a parameter could not use the index.
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND seq < :after AND admitted
    AND :subject IN ('', subject) AND :predicate IN ('', predicate)
    AND (:contains = '' OR strpos(lower(text || ' ' || predicate), lower(:contains)) > 0)
    AND CASE
        WHEN :include_expired THEN NOT :is_past OR valid_from <= :at
        ELSE valid_from <= :at AND (valid_to IS NULL OR valid_to > :at) AND (:is_past OR NOT faded)
    END
ORDER BY seq DESC LIMIT :limit;

-- name: newly_pinned
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND version > :after AND pinned AND (decide_by IS NOT NULL OR status = 'active')
ORDER BY seq LIMIT 200;

-- name: rivals_of_candidates
-- The values that hold in each one's slot, and whether it was given in place of that very value.
SELECT * FROM (
    SELECT new.seq, old.seq AS old_seq, old.value, old.single, new.single OR new.predicate = ANY(:adding) AS may_displace,
        EXISTS (
            SELECT FROM tiermem.statements s
            WHERE s.owner_id = new.owner_id AND (s.subject, s.predicate, s.scope) = (new.subject, new.predicate, new.scope)
                AND s.kind = 'replace' AND s.value_key = old.value_key AND s.successor_key = new.value_key
                AND s.said_at >= new.valid_from
        ) AS named
    FROM tiermem.facts new JOIN tiermem.facts old USING (owner_id, subject, predicate, scope)
    WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs) AND old.admitted AND NOT old.faded
        AND old.valid_from <= new.valid_from AND (old.valid_to IS NULL OR old.valid_to > :now)
) pairs
WHERE may_displace OR named ORDER BY old_seq;
