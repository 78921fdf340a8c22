-- name: quickly_read_statements
-- One is final if someone has decided on it, or has corrected or ended its value through the API.
SELECT t.*, m.quick_pass = 'kept' OR t.decision <> '' OR EXISTS (
    SELECT FROM tiermem.statements c
    WHERE c.owner_id = t.owner_id AND (c.subject, c.predicate, c.scope) = (t.subject, t.predicate, t.scope)
        AND md5(c.value_key) = md5(t.value_key) AND c.kind <> 'assert' AND c.message_seq IS NULL AND c.seq > t.seq
) AS is_final
FROM tiermem.statements t JOIN tiermem.messages m ON m.owner_id = t.owner_id AND m.seq = t.message_seq
WHERE t.owner_id = :owner_id AND t.message_seq = ANY(:seqs) ORDER BY t.seq;

-- name: quickly_read_sources
SELECT x.message_seq, x.excerpt, coalesce(p.identity, r.to_identity) AS identity FROM tiermem.sources x
LEFT JOIN tiermem.profiles p ON p.owner_id = x.owner_id AND p.seq = x.entity_seq
LEFT JOIN tiermem.relationships r ON r.owner_id = x.owner_id AND r.seq = x.entity_seq
WHERE x.owner_id = :owner_id AND x.message_seq = ANY(:seqs);

-- name: make_way_for_statement
-- The same statement is about to be added under a new `seq`, so its id is not spent.
WITH logged AS (
    UPDATE tiermem.changes SET cause_seq = :new_seq WHERE owner_id = :owner_id AND seq > :old_seq AND cause_seq = :old_seq
), ended AS (
    UPDATE tiermem.facts SET ended_by = :new_seq
    WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND ended_by = :old_seq
)
DELETE FROM tiermem.statements WHERE owner_id = :owner_id AND seq = :old_seq;

-- name: statements_by_id
SELECT * FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs) AND id = ANY(:ids) ORDER BY seq;

-- name: unsupported_facts
SELECT * FROM tiermem.facts f WHERE owner_id = :owner_id AND seq = ANY(:seqs)
    AND NOT EXISTS (SELECT FROM tiermem.statements t WHERE t.owner_id = f.owner_id AND t.fact_seq = f.seq)
ORDER BY seq;

-- name: wrongly_outdated_messages
SELECT seq FROM tiermem.messages m WHERE owner_id = :owner_id AND seq = ANY(:seqs) AND outdated AND NOT EXISTS (
    SELECT FROM tiermem.statements t JOIN tiermem.facts f ON f.owner_id = t.owner_id AND f.seq = t.fact_seq
    WHERE t.owner_id = m.owner_id AND t.message_seq = m.seq AND f.valid_to <= :now
);

-- name: people_known_only_from
-- Nothing but these messages speaks of them, and no app has written to them or merged them.
SELECT * FROM tiermem.profiles p
WHERE owner_id = :owner_id AND identity = ANY(:identities) AND NOT stated AND aliases = '{}'
    AND NOT EXISTS (SELECT FROM tiermem.statements t WHERE t.owner_id = p.owner_id AND t.subject = p.identity)
    AND NOT EXISTS (SELECT FROM tiermem.events e WHERE e.owner_id = p.owner_id AND p.identity = ANY(e.participant_ids))
    AND NOT EXISTS (
        SELECT FROM tiermem.relationships r
        WHERE r.owner_id = p.owner_id AND (r.from_identity = p.identity OR r.to_identity = p.identity AND r.stated)
    )
    AND NOT EXISTS (
        SELECT FROM tiermem.sources x
        WHERE x.owner_id = p.owner_id AND x.message_seq <> ALL(:seqs) AND (x.entity_seq = p.seq OR x.entity_seq IN (
            SELECT seq FROM tiermem.relationships r WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity
        ))
    );
