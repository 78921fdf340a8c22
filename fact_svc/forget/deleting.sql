-- name: message_seq
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND session_id = :session_id AND message_id = :message_id;

-- name: session_message_seqs
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND session_id = :session_id;

-- name: delete_session
DELETE FROM tiermem.sessions WHERE owner_id = :owner_id AND session_id = :session_id;

-- name: has_unread_messages
SELECT EXISTS (
    SELECT FROM tiermem.sessions s JOIN tiermem.messages m USING (owner_id, session_id)
    WHERE s.owner_id = :owner_id AND s.extract_at IS NOT NULL AND m.seq > s.extracted_seq AND m.role = 'user'
        AND m.forgotten_at IS NULL AND (:settled OR m.quick_pass IN ('', 'due'))
);

-- name: keep_quick_reading
-- What is about to be deleted must not be withdrawn first, or the deletion would not find its messages.
UPDATE tiermem.messages SET quick_pass = 'kept'
WHERE owner_id = :owner_id AND quick_pass = 'read' AND seq IN (
    SELECT t.message_seq FROM tiermem.statements t
    LEFT JOIN tiermem.facts f ON f.owner_id = t.owner_id AND f.seq = t.fact_seq
    WHERE t.owner_id = :owner_id AND (f.id = :fact_id OR t.subject = :identity)
);
