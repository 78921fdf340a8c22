-- name: older_versions
-- A candidate replaced nothing, and nor has a value that is yet to begin. But the same value goes wherever it was said.
SELECT DISTINCT ON (old.seq) old.*
FROM tiermem.facts new JOIN tiermem.facts old USING (owner_id, subject, predicate, scope)
WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs) AND (
    NOT old.admitted AND old.value_key = new.value_key
    OR new.admitted AND (new.valid_from <= :now OR old.valid_to <= :now OR old.value_key = new.value_key) AND (
        old.replaced_by = new.seq
        OR (new.single AND old.single OR old.value_key = new.value_key) AND old.valid_to <= new.valid_from
            AND old.valid_from < new.valid_from
    )
);

-- name: facts_resting_only_on
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq IN (
    SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs)
    EXCEPT
    SELECT fact_seq FROM tiermem.statements
    WHERE owner_id = :owner_id AND NOT EXISTS (SELECT FROM unnest(:seqs::bigint[]) named WHERE named = message_seq)
);

-- name: extracted_descriptions
SELECT seq, id, description, session_id FROM tiermem.events WHERE owner_id = :owner_id AND extracted;

-- name: summaries_over
SELECT seq, id FROM tiermem.events
WHERE owner_id = :owner_id
    AND session_id IN (SELECT session_id FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs));

-- name: sources_in
SELECT x.*, EXISTS (SELECT FROM tiermem.events e WHERE e.owner_id = x.owner_id AND e.seq = x.entity_seq) AS is_event
FROM tiermem.sources x WHERE owner_id = :owner_id AND message_seq = ANY(:seqs);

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

-- name: named_by_facts
-- Those who go by a name that rests on one of these facts, and neither on a message nor on an app's word.
SELECT p.identity FROM tiermem.facts f JOIN tiermem.profiles p ON p.owner_id = f.owner_id AND p.identity = f.subject
WHERE f.owner_id = :owner_id AND f.seq = ANY(:seqs) AND f.predicate = 'name' AND f.value = p.name AND NOT p.stated
    AND NOT EXISTS (SELECT FROM tiermem.sources x WHERE x.owner_id = p.owner_id AND x.entity_seq = p.seq);

-- name: facts_about
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND subject = :identity;

-- name: all_facts
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id;

-- name: words_behind
-- Those that stated the facts, those that named their values to retract them, and the sources of the other `seqs`.
SELECT message_seq, excerpt FROM tiermem.statements
WHERE owner_id = :owner_id AND fact_seq = ANY(:fact_seqs) AND message_seq IS NOT NULL
UNION
SELECT s.message_seq, s.excerpt FROM tiermem.facts f JOIN tiermem.statements s ON s.owner_id = f.owner_id AND s.seq = f.ended_by
WHERE f.owner_id = :owner_id AND f.seq = ANY(:fact_seqs)
    AND s.kind = 'retract' AND s.value_key <> '' AND s.message_seq IS NOT NULL
UNION
SELECT message_seq, excerpt FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = ANY(:seqs);

-- name: words_about
SELECT message_seq, excerpt FROM tiermem.statements WHERE owner_id = :owner_id AND subject = :identity AND message_seq IS NOT NULL
UNION
SELECT message_seq, excerpt FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = :seq;

-- name: kept_messages
SELECT m.seq, m.role, m.content, m.scope, m.reply_to, m.used_seqs, m.revision, m.seq > s.extracted_seq AS is_waiting
FROM tiermem.messages m LEFT JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.seq > :after AND m.forgotten_at IS NULL ORDER BY m.seq LIMIT :limit;

-- name: visible_messages
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND scope IN ('', :scope);

-- name: visible_events
SELECT seq, id FROM tiermem.events WHERE owner_id = :owner_id AND scope IN ('', :scope);

-- name: visible_relationships
SELECT seq FROM tiermem.relationships WHERE owner_id = :owner_id AND scope IN ('', :scope);

-- name: profiles_of_no_other_scope
SELECT * FROM tiermem.profiles WHERE owner_id = :owner_id AND identity <> 'me' AND identity NOT IN (
    SELECT subject FROM tiermem.statements WHERE owner_id = :owner_id AND scope NOT IN ('', :scope)
    UNION SELECT unnest(ARRAY[from_identity, to_identity]) FROM tiermem.relationships
    WHERE owner_id = :owner_id AND scope NOT IN ('', :scope)
    UNION SELECT unnest(participant_ids) FROM tiermem.events WHERE owner_id = :owner_id AND scope NOT IN ('', :scope)
);
