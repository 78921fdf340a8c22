-- name: last_messages
-- A session that was deleted starts afresh.
SELECT m.seq, m.role, m.content, m.reply_to, m.forgotten_at, s.secret_marks
FROM tiermem.sessions s, LATERAL (
    SELECT * FROM tiermem.messages WHERE owner_id = :owner_id AND session_id = :session_id AND seq > s.seq
    ORDER BY seq DESC LIMIT :limit
) m
WHERE s.owner_id = :owner_id AND s.session_id = :session_id ORDER BY m.seq DESC;

-- name: keep_secret_marks
UPDATE tiermem.sessions SET secret_marks = :marks WHERE owner_id = :owner_id AND session_id = :session_id;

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

-- name: edit_message
-- What the quick pass found in the words that go must outlast the settled pass, which will not see them.
UPDATE tiermem.messages SET content = :content, content_hash = '', revision = revision + 1, edited_at = :now,
    version = :version, quick_pass = CASE quick_pass WHEN 'read' THEN 'kept' ELSE quick_pass END
WHERE owner_id = :owner_id AND seq = :seq;
