-- name: held_ids
-- A statement stands for its fact in a prompt. A profile's identity is how the change log knows it.
SELECT id, 'statement' AS kind, seq, fact_seq AS item_seq, id AS logged_id, NULL::timestamptz AS updated_at
FROM tiermem.statements WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'fact', seq, seq, id, NULL FROM tiermem.facts WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'event', seq, seq, id, NULL FROM tiermem.events WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'profile', seq, seq, identity, updated_at FROM tiermem.profiles
WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'relationship', seq, seq, id, updated_at FROM tiermem.relationships
WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'source', seq, NULL, id, NULL FROM tiermem.sources WHERE owner_id = :owner_id AND id = ANY(:ids)
UNION ALL SELECT id, 'change', seq, NULL, id, NULL FROM tiermem.changes WHERE owner_id = :owner_id AND id = ANY(:ids);

-- name: spent_ids
SELECT id FROM tiermem.spent_ids WHERE owner_id = :owner_id AND id = ANY(:ids);

-- name: spend_ids
INSERT INTO tiermem.spent_ids SELECT :owner_id, unnest(:ids::text[]) ON CONFLICT DO NOTHING RETURNING id;

-- name: messages_at
SELECT m.* FROM unnest(:session_ids::text[], :message_ids::text[]) AS wanted (session_id, message_id), LATERAL (
    SELECT seq, session_id, message_id, role, content, said_at, forgotten_at FROM tiermem.messages
    WHERE owner_id = :owner_id AND session_id = wanted.session_id AND message_id = wanted.message_id
    LIMIT 1  -- so that the plan is a look-up for each, however stale an import has made the statistics
) m;
