-- name: waiting_session
SELECT session_id, extracted_seq, updated_at FROM tiermem.sessions s
WHERE owner_id = :owner_id AND extract_at IS NOT NULL AND (:eager OR extract_at <= :now) AND :only IN ('', session_id)
    AND EXISTS (
        SELECT FROM tiermem.messages m
        WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL
    )
ORDER BY extract_at, seq LIMIT 1;

-- name: next_live_message
SELECT m.session_id, m.seq FROM tiermem.messages m JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.quick_pass = 'due' AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL
ORDER BY m.seq LIMIT 1;

-- name: waiting_messages
SELECT *, octet_length(content) AS size FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq > :after AND forgotten_at IS NULL
ORDER BY seq LIMIT :limit;

-- name: earlier_messages
SELECT * FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq <= :after AND scope = :scope
ORDER BY seq DESC LIMIT :limit;

-- name: known_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND scope IN ('', :scope) AND (status = 'active' OR admitted AND valid_to > :said_at) AND NOT faded
ORDER BY last_used_at DESC LIMIT :limit;

-- name: settled_facts
-- A model does not repeat what it is told is known, and needs to be told of a value in order to retract it.
WITH provisional AS MATERIALIZED (SELECT seq FROM tiermem.provisional_statements WHERE owner_id = :owner_id)
SELECT * FROM tiermem.facts f
WHERE owner_id = :owner_id AND scope IN ('', :scope) AND admitted AND NOT faded
    AND (status = 'active' OR valid_to > :said_at OR ended_by IN (SELECT seq FROM provisional))
    AND EXISTS (
        SELECT FROM tiermem.statements t
        WHERE t.owner_id = f.owner_id AND t.fact_seq = f.seq AND t.seq NOT IN (SELECT seq FROM provisional)
    )
ORDER BY last_used_at DESC LIMIT :limit;

-- name: named_people
SELECT p.name, r.relation_type AS relation FROM tiermem.relationships r
JOIN tiermem.profiles p ON p.owner_id = r.owner_id AND p.identity = r.to_identity
WHERE r.owner_id = :owner_id AND r.from_identity = 'me' AND r.scope IN ('', :scope) AND p.name <> ''
ORDER BY r.seq DESC LIMIT 200;

-- name: session_summary
SELECT description FROM tiermem.events WHERE owner_id = :owner_id AND session_id = :session_id AND scope = :scope;

-- name: summary_event
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND session_id = :session_id AND scope = :scope;

-- name: read_messages
SELECT seq, session_id, message_id, role, scope, said_at, stored_at, metadata, forgotten_at, barred_predicates,
    CASE WHEN revision > 0 THEN content END AS shortened
FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq = ANY(:seqs);

-- name: unsettled_live_messages
SELECT m.seq, m.quick_pass FROM tiermem.messages m JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.session_id = :session_id AND m.quick_pass <> '' AND m.forgotten_at IS NULL
    AND m.seq > s.extracted_seq AND m.seq <= :through_seq;

-- name: mark_quickly_read
UPDATE tiermem.messages SET quick_pass = 'read'
WHERE owner_id = :owner_id AND session_id = :session_id AND quick_pass = 'due' AND seq <= :through_seq;

-- name: mark_tombstones_of_extraction
UPDATE tiermem.tombstones SET by_extraction = true WHERE owner_id = :owner_id AND version > :after;

-- name: facts_said_or_ended
-- Not one that only the quick pass has found, in another message, since it may yet be withdrawn.
WITH provisional AS MATERIALIZED (SELECT seq FROM tiermem.provisional_statements WHERE owner_id = :owner_id),
said AS MATERIALIZED (
    SELECT seq, fact_seq FROM tiermem.statements
    WHERE owner_id = :owner_id AND message_seq = ANY(:message_seqs)
        AND (message_seq, value_key) IN (SELECT * FROM unnest(:message_seqs::bigint[], :keys::text[]))
)
SELECT * FROM tiermem.facts f
WHERE owner_id = :owner_id AND (seq IN (SELECT fact_seq FROM said) OR ended_by IN (SELECT seq FROM said) AND EXISTS (
    SELECT FROM tiermem.statements t
    WHERE t.owner_id = f.owner_id AND t.fact_seq = f.seq AND t.seq NOT IN (SELECT seq FROM provisional)
))
ORDER BY seq;

-- name: advance_extraction
WITH settled AS (
    UPDATE tiermem.messages SET quick_pass = ''
    WHERE owner_id = :owner_id AND session_id = :session_id AND quick_pass <> '' AND seq <= :through_seq
)
UPDATE tiermem.sessions SET extracted_seq = greatest(extracted_seq, :through_seq)
WHERE owner_id = :owner_id AND session_id = :session_id;
