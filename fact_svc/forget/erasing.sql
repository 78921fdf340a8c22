-- name: settle_sessions
UPDATE tiermem.sessions s SET waiting_turns = 0, extract_at = NULL
WHERE owner_id = :owner_id AND session_id = ANY(:session_ids) AND NOT EXISTS (
    SELECT FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL
);

-- name: kept_message_places
SELECT seq, session_id, message_id FROM tiermem.messages
WHERE owner_id = :owner_id AND seq = ANY(:seqs) AND forgotten_at IS NULL
ORDER BY seq;

-- name: blank_message
UPDATE tiermem.messages
SET name = '', content = '', content_hash = '', metadata = '{}', used_seqs = '{}', forgotten_at = :now, version = :version
WHERE owner_id = :owner_id AND seq = :seq;

-- name: statements_near
-- Those that support the facts, come from the messages, or end one of the facts' values.
SELECT * FROM tiermem.statements s
WHERE owner_id = :owner_id AND (
    fact_seq IN (SELECT unnest(:fact_seqs::bigint[]))
    OR message_seq IN (SELECT unnest(:message_seqs::bigint[]))
    OR kind <> 'assert' AND EXISTS (
        SELECT FROM tiermem.facts f
        WHERE f.owner_id = s.owner_id AND f.seq = ANY(:fact_seqs) AND f.subject = s.subject AND f.scope = s.scope
            AND (f.ended_by = s.seq OR f.value_key IN (s.value_key, s.successor_key))
    )
);

-- name: facts_ended_by
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND ended_by = ANY(:seqs);

-- name: set_excerpt
UPDATE tiermem.statements SET excerpt = :excerpt WHERE owner_id = :owner_id AND seq = :seq;

-- name: delete_statements
WITH gone AS (DELETE FROM tiermem.statements WHERE owner_id = :owner_id AND seq = ANY(:seqs) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: delete_sources
DELETE FROM tiermem.sources WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: unused_profiles
SELECT * FROM tiermem.profiles p
WHERE owner_id = :owner_id AND identity <> 'me' AND NOT stated
    AND NOT EXISTS (SELECT FROM tiermem.statements s WHERE s.owner_id = p.owner_id AND s.subject = p.identity)
    AND NOT EXISTS (SELECT FROM tiermem.relationships r WHERE r.owner_id = p.owner_id AND r.from_identity = p.identity)
    AND NOT EXISTS (SELECT FROM tiermem.relationships r WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity)
    AND identity NOT IN (SELECT unnest(participant_ids) FROM tiermem.events WHERE owner_id = :owner_id);

-- name: add_command_tombstone
WITH begun AS (
    INSERT INTO tiermem.sessions (owner_id, session_id, seq, created_at, updated_at)
    VALUES (:owner_id, :session_id, :session_seq, :now, :now)
    ON CONFLICT DO NOTHING
)
INSERT INTO tiermem.messages (owner_id, seq, version, session_id, message_id, role, said_at, stored_at, forgotten_at)
VALUES (:owner_id, :seq, :seq, :session_id, :message_id, 'user', :now, :now, :now);

-- name: bar_predicates
UPDATE tiermem.messages SET barred_predicates = barred_predicates || :predicates::text[],
    quick_pass = CASE quick_pass WHEN 'read' THEN 'kept' ELSE quick_pass END
WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: blank_reasons_beside
-- The entries of one write by an app share its reason.
UPDATE tiermem.changes SET circumstances = '{}'
WHERE owner_id = :owner_id AND circumstances ->> 'trigger_method' IS DISTINCT FROM 'extraction' AND cardinality(:ids::text[]) > 0
    AND circumstances IN (SELECT circumstances FROM tiermem.changes WHERE owner_id = :owner_id AND entity_id = ANY(:ids))
    AND write_seq IN (SELECT write_seq FROM tiermem.changes WHERE owner_id = :owner_id AND entity_id = ANY(:ids));

-- name: delete_visible_statements
WITH gone AS (DELETE FROM tiermem.statements WHERE owner_id = :owner_id AND scope IN ('', :scope) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;
