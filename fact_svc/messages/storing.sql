-- name: last_message
-- A session that was deleted starts afresh.
SELECT seq, role, content, reply_to, forgotten_at FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id
    AND seq > (SELECT seq FROM tiermem.sessions WHERE owner_id = :owner_id AND session_id = :session_id)
ORDER BY seq DESC LIMIT 1;

-- name: any_gone
SELECT EXISTS (
        SELECT FROM tiermem.tombstones WHERE owner_id = :owner_id AND seq = ANY(:seqs) AND kind = 'fact' AND NOT by_extraction
    )
    OR EXISTS (SELECT FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs) AND forgotten_at IS NOT NULL);

-- name: add_message
INSERT INTO tiermem.messages (
    owner_id, seq, version, session_id, message_id, role, name, content, content_hash, metadata, scope, time_zone,
    said_at, stored_at, reply_to, used_seqs, forgotten_at, quick_pass
) VALUES (
    :owner_id, :seq, :seq, :session_id, :message_id, :role, :name, :content, :content_hash, :metadata, :scope, :time_zone,
    :said_at, :now, :reply_to, :used_seqs, :forgotten_at, :quick_pass
);

-- name: touch_session
-- Extraction that is due already stays due.
INSERT INTO tiermem.sessions AS s (owner_id, session_id, seq, created_at, updated_at, waiting_turns, extract_at)
VALUES (
    :owner_id, :session_id, :seq, :first_said_at, :now, :turns,
    CASE WHEN :turns::integer >= :every_turns::bigint THEN :now::timestamptz ELSE :idle_at END
)
ON CONFLICT (owner_id, session_id) DO UPDATE SET
    created_at = least(s.created_at, :first_said_at),
    updated_at = :now,
    waiting_turns = s.waiting_turns + :turns,
    extract_at = CASE WHEN s.waiting_turns + :turns >= :every_turns OR s.extract_at <= :now THEN :now ELSE :idle_at END
RETURNING extract_at;
