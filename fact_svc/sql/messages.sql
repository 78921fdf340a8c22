-- name: get_messages
SELECT * FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND message_id = ANY(:ids)
ORDER BY seq;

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

-- name: extract_session_now
UPDATE tiermem.sessions SET extract_at = :now
WHERE owner_id = :owner_id AND session_id = :session_id AND extract_at IS NOT NULL
RETURNING true;

-- name: list_sessions
SELECT s.session_id, s.created_at, kept.last_said_at, kept.message_count, (
    SELECT left(content, 120) FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.forgotten_at IS NULL
    ORDER BY seq LIMIT 1
) AS opening
FROM tiermem.sessions s, LATERAL (
    SELECT count(*) AS message_count, max(said_at) AS last_said_at FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.forgotten_at IS NULL
) kept
WHERE s.owner_id = :owner_id AND (s.created_at, s.session_id) < (:before_time, :before_id) AND kept.message_count > 0
ORDER BY s.created_at DESC, s.session_id DESC LIMIT :limit;

-- name: list_messages
-- It reads two rows past `most_bytes`, so that the page can tell that more follow.
SELECT * FROM (
    SELECT *, sum(octet_length(content)) OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING) AS before
    FROM tiermem.messages
    WHERE owner_id = :owner_id AND session_id = :session_id AND seq > :after AND forgotten_at IS NULL
    ORDER BY seq LIMIT :limit
) page
WHERE coalesce(before, 0) <= :most_bytes::bigint
ORDER BY seq;
