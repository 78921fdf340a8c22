-- name: waiting_session
SELECT session_id, extracted_seq, updated_at FROM tiermem.sessions s
WHERE owner_id = :owner_id AND extract_at IS NOT NULL AND (:eager OR extract_at <= :now)
    AND EXISTS (
        SELECT FROM tiermem.messages m
        WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL
    )
ORDER BY extract_at, seq LIMIT 1;

-- name: waiting_messages
SELECT *, octet_length(content) AS size FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq > :extracted_seq AND forgotten_at IS NULL
ORDER BY seq LIMIT :limit;

-- name: earlier_messages
SELECT * FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq <= :extracted_seq AND scope = :scope
ORDER BY seq DESC LIMIT :limit;

-- name: known_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND scope IN ('', :scope) AND status = 'active' AND NOT faded
ORDER BY last_used_at DESC LIMIT :limit;

-- name: session_summary
SELECT description FROM tiermem.events WHERE owner_id = :owner_id AND session_id = :session_id AND scope = :scope;

-- name: summary_event
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND session_id = :session_id AND scope = :scope;

-- name: read_messages
SELECT seq, role, scope, said_at, stored_at, metadata, forgotten_at FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND seq = ANY(:seqs);

-- name: follow_item
UPDATE tiermem.messages SET used_seqs = array_replace(used_seqs, :old_seq::bigint, :new_seq::bigint)
WHERE owner_id = :owner_id AND :old_seq = ANY(used_seqs);

-- name: advance_extraction
UPDATE tiermem.sessions SET extracted_seq = greatest(extracted_seq, :through_seq)
WHERE owner_id = :owner_id AND session_id = :session_id;

-- name: settle_sessions
UPDATE tiermem.sessions s SET waiting_turns = 0, extract_at = NULL
WHERE owner_id = :owner_id AND session_id = ANY(:session_ids) AND NOT EXISTS (
    SELECT FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL
);
