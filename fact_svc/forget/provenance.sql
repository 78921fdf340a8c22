-- name: older_versions
-- A candidate replaced nothing. But the same value goes wherever it was proposed and not taken.
SELECT DISTINCT ON (old.seq) old.*
FROM tiermem.facts new JOIN tiermem.facts old USING (owner_id, subject, predicate, scope)
WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs) AND (
    NOT old.admitted AND old.value_key = new.value_key
    OR new.admitted AND (
        old.replaced_by = new.seq
        OR (new.single AND old.single OR old.value_key = new.value_key) AND old.valid_to <= new.valid_from
            AND old.valid_from < new.valid_from
    )
);

-- name: source_messages
-- The messages that stated the facts, and those that named their values to retract them.
SELECT message_seq FROM tiermem.statements
WHERE owner_id = :owner_id AND fact_seq = ANY(:fact_seqs) AND message_seq IS NOT NULL
UNION
SELECT s.message_seq FROM tiermem.facts f JOIN tiermem.statements s ON s.owner_id = f.owner_id AND s.seq = f.ended_by
WHERE f.owner_id = :owner_id AND f.seq = ANY(:fact_seqs)
    AND s.kind = 'retract' AND s.value_key <> '' AND s.message_seq IS NOT NULL;

-- name: facts_resting_only_on
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq IN (
    SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs)
    EXCEPT
    SELECT fact_seq FROM tiermem.statements
    WHERE owner_id = :owner_id AND NOT EXISTS (SELECT FROM unnest(:seqs::bigint[]) named WHERE named = message_seq)
);

-- name: sessions_of
SELECT DISTINCT session_id FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: replies
SELECT seq, session_id, content FROM tiermem.messages
WHERE owner_id = :owner_id AND seq > :after AND role = 'assistant' AND forgotten_at IS NULL
ORDER BY seq LIMIT :limit;

-- name: extracted_descriptions
SELECT seq, id, description FROM tiermem.events WHERE owner_id = :owner_id AND extracted;

-- name: replies_to_or_using
SELECT m.seq FROM tiermem.messages m, unnest(m.used_seqs || m.reply_to) AS link
WHERE m.owner_id = :owner_id AND m.role = 'assistant' AND m.forgotten_at IS NULL
    AND link IN (SELECT unnest(:seqs::bigint[]));

-- name: summaries_over
SELECT seq, id FROM tiermem.events
WHERE owner_id = :owner_id
    AND session_id IN (SELECT session_id FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs));

-- name: sources_in
SELECT * FROM tiermem.sources WHERE owner_id = :owner_id AND message_seq = ANY(:seqs);

-- name: resting_only_on_sources
WITH bare AS (
    SELECT entity_seq AS seq FROM tiermem.sources WHERE owner_id = :owner_id AND seq = ANY(:seqs)
    EXCEPT
    SELECT entity_seq FROM tiermem.sources WHERE owner_id = :owner_id AND seq <> ALL(:seqs)
)
SELECT 'event' AS kind, seq, id FROM tiermem.events WHERE owner_id = :owner_id AND (
    seq IN (SELECT seq FROM bare)
    -- A plan that has moved holds words of each message that told of it.
    OR event_type <> 'happening'
        AND seq IN (SELECT entity_seq FROM tiermem.sources WHERE owner_id = :owner_id AND seq = ANY(:seqs))
)
UNION ALL
SELECT 'relationship', seq, id FROM tiermem.relationships JOIN bare USING (seq)
WHERE owner_id = :owner_id AND NOT stated
UNION ALL
SELECT 'name', seq, identity FROM tiermem.profiles JOIN bare USING (seq) WHERE owner_id = :owner_id;
