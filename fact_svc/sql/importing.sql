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
WHERE owner_id = :owner_id AND seq = :seq AND role = 'assistant' AND forgotten_at IS NULL AND NOT used_seqs @> :seqs
RETURNING true;

-- name: backdate_profile
UPDATE tiermem.profiles SET id = :id, created_at = :created_at, updated_at = :updated_at
WHERE owner_id = :owner_id AND identity = :identity;

-- name: backdate_relationship
UPDATE tiermem.relationships SET created_at = :created_at, updated_at = :updated_at
WHERE owner_id = :owner_id AND seq = :seq;

-- name: import_source
INSERT INTO tiermem.sources (owner_id, seq, id, entity_seq, message_seq, excerpt)
VALUES (:owner_id, :seq, :id, :entity_seq, :message_seq, :excerpt)
ON CONFLICT (owner_id, entity_seq, message_seq) DO NOTHING;

-- name: ends_earlier
SELECT EXISTS (
    SELECT FROM tiermem.facts
    WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope
        AND md5(value_key) = md5(:value_key) AND admitted AND valid_to < :valid_to
);

-- name: statements_awaiting
SELECT * FROM tiermem.statements
WHERE owner_id = :owner_id AND kind = 'replace' AND successor_key = ANY(:keys) AND said_at = ANY(:times);

-- name: import_change
-- The import's own account of the thing gives way, but keeps its beginning until the file has one.
WITH replaced AS (
    DELETE FROM tiermem.changes
    WHERE owner_id = :owner_id AND provisional AND :is_held AND entity_type = :entity_type AND entity_id = :entity_id
        AND replaced_id = :replaced_id AND (field_name <> 'create' OR :field_name = 'create')
)
INSERT INTO tiermem.changes (
    owner_id, seq, id, entity_type, entity_id, field_name, old_value, new_value, replaced_id, changed_at, actor,
    original_actor, cause_seq, write_seq, circumstances
) VALUES (
    :owner_id, :seq, :id, :entity_type, :entity_id, :field_name, :old_value, :new_value, :replaced_id, :changed_at, :actor,
    :original_actor, :cause_seq, :write_seq, :circumstances
);

-- name: changes_of_facts
SELECT entity_id, field_name, new_value FROM tiermem.changes
WHERE owner_id = :owner_id AND entity_id = ANY(:ids) AND entity_type = 'fact' AND replaced_id = '' ORDER BY seq;

-- name: snapshot_state
SELECT coalesce(max(seq), 0) AS latest, coalesce(bool_or(created_at = :created_at), false) AS is_known,
    coalesce(bool_or(created_at > :created_at), false) AS has_later
FROM tiermem.snapshots WHERE owner_id = :owner_id;

-- name: import_snapshot
INSERT INTO tiermem.snapshots (owner_id, seq, fact_seqs, created_at)
VALUES (:owner_id, :seq, ARRAY(SELECT seq FROM tiermem.facts WHERE owner_id = :owner_id AND id = ANY(:ids)), :created_at);
