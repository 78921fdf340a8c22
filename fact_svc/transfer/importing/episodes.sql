-- name: import_message
INSERT INTO tiermem.messages (
    owner_id, seq, version, session_id, message_id, role, name, content, metadata, scope, time_zone, said_at, stored_at,
    reply_to, forgotten_at, quick_pass
) VALUES (
    :owner_id, :seq, :seq, :session_id, :message_id, :role, :name, :content, :metadata, :scope, :time_zone, :said_at,
    :stored_at, :reply_to, :forgotten_at, :quick_pass
);

-- name: import_session
-- The cursor of extraction can't pass a message that waits.
INSERT INTO tiermem.sessions AS s (owner_id, session_id, seq, created_at, updated_at, extracted_seq, extract_at)
VALUES (:owner_id, :session_id, :seq, :created_at, :updated_at, :extracted_seq, :extract_at)
ON CONFLICT (owner_id, session_id) DO UPDATE SET
    created_at = least(s.created_at, :created_at),
    updated_at = greatest(s.updated_at, :updated_at),
    extracted_seq = CASE WHEN s.extract_at IS NULL THEN greatest(s.extracted_seq, :extracted_seq) ELSE s.extracted_seq END,
    extract_at = least(s.extract_at, :extract_at);

-- name: add_used_seqs
UPDATE tiermem.messages SET used_seqs = ARRAY(SELECT DISTINCT unnest(used_seqs || :seqs::bigint[]))
WHERE owner_id = :owner_id AND seq = :seq AND role <> 'user' AND forgotten_at IS NULL AND NOT used_seqs @> :seqs
RETURNING true;
