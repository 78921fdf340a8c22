-- name: message_seq
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND session_id = :session_id AND message_id = :message_id;

-- name: session_message_seqs
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND session_id = :session_id;

-- name: last_user_messages
SELECT seq, content, forgotten_at FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND role = 'user'
ORDER BY seq DESC LIMIT 2;

-- name: facts_stated_in
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id
    AND seq IN (SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs));

-- name: older_versions
-- A candidate replaced nothing. But the same value goes wherever it was proposed and not taken.
SELECT DISTINCT ON (old.seq) old.*
FROM tiermem.facts new JOIN tiermem.facts old USING (owner_id, subject, predicate, scope)
WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs) AND (
    NOT old.admitted AND old.value_key = new.value_key
    OR new.admitted AND (
        old.replaced_by = new.seq
        OR (new.single AND old.single OR old.value_key = new.value_key) AND old.valid_to <= new.valid_from
            AND old.valid_from < new.valid_from
    )
);

-- name: source_messages
-- The messages that stated the facts, and those that named their values to retract them.
SELECT message_seq FROM tiermem.statements
WHERE owner_id = :owner_id AND fact_seq = ANY(:fact_seqs) AND message_seq IS NOT NULL
UNION
SELECT s.message_seq FROM tiermem.facts f JOIN tiermem.statements s ON s.owner_id = f.owner_id AND s.seq = f.ended_by
WHERE f.owner_id = :owner_id AND f.seq = ANY(:fact_seqs)
    AND s.kind = 'retract' AND s.value_key <> '' AND s.message_seq IS NOT NULL;

-- name: facts_resting_only_on
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq IN (
    SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs)
    EXCEPT
    SELECT fact_seq FROM tiermem.statements
    WHERE owner_id = :owner_id AND NOT EXISTS (SELECT FROM unnest(:seqs::bigint[]) named WHERE named = message_seq)
);

-- name: sessions_of
SELECT DISTINCT session_id FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: replies
SELECT seq, session_id, content FROM tiermem.messages
WHERE owner_id = :owner_id AND seq > :after AND role = 'assistant' AND forgotten_at IS NULL
ORDER BY seq LIMIT :limit;

-- name: extracted_descriptions
SELECT seq, id, description FROM tiermem.events WHERE owner_id = :owner_id AND extracted;

-- name: replies_to_or_using
SELECT m.seq FROM tiermem.messages m, unnest(m.used_seqs || m.reply_to) AS link
WHERE m.owner_id = :owner_id AND m.role = 'assistant' AND m.forgotten_at IS NULL
    AND link IN (SELECT unnest(:seqs::bigint[]));

-- name: summaries_over
SELECT seq, id FROM tiermem.events
WHERE owner_id = :owner_id
    AND session_id IN (SELECT session_id FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs));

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

-- name: blank_changes
-- An entry about a surviving fact keeps its own side of a replacement.
UPDATE tiermem.changes SET
    old_value = CASE WHEN replaced_id <> '' AND replaced_id <> ALL(:ids) THEN old_value END,
    new_value = CASE WHEN entity_id <> ALL(:ids) THEN new_value END,
    cause_seq = NULL,
    circumstances = '{}'
WHERE owner_id = :owner_id AND entity_type <> 'profile' AND (entity_id = ANY(:ids) OR replaced_id = ANY(:ids));

-- name: facts_about
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND subject = :identity;

-- name: messages_about
SELECT message_seq FROM tiermem.statements WHERE owner_id = :owner_id AND subject = :identity AND message_seq IS NOT NULL;

-- name: delete_statements_about
WITH gone AS (DELETE FROM tiermem.statements WHERE owner_id = :owner_id AND subject = :identity RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: messages_behind
SELECT message_seq FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = ANY(:seqs);

-- name: sources_in
SELECT * FROM tiermem.sources WHERE owner_id = :owner_id AND message_seq = ANY(:seqs);

-- name: resting_only_on_sources
WITH bare AS (
    SELECT entity_seq AS seq FROM tiermem.sources WHERE owner_id = :owner_id AND seq = ANY(:seqs)
    EXCEPT
    SELECT entity_seq FROM tiermem.sources WHERE owner_id = :owner_id AND seq <> ALL(:seqs)
)
SELECT 'event' AS kind, seq, id FROM tiermem.events JOIN bare USING (seq) WHERE owner_id = :owner_id
UNION ALL
SELECT 'relationship', seq, id FROM tiermem.relationships JOIN bare USING (seq)
WHERE owner_id = :owner_id AND NOT stated
UNION ALL
SELECT 'name', seq, identity FROM tiermem.profiles JOIN bare USING (seq) WHERE owner_id = :owner_id;

-- name: relationships_by_seq
SELECT * FROM tiermem.relationships WHERE owner_id = :owner_id AND seq = ANY(:seqs) ORDER BY seq;

-- name: delete_sources
DELETE FROM tiermem.sources WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: unused_profiles
SELECT * FROM tiermem.profiles p
WHERE owner_id = :owner_id AND identity <> 'me' AND NOT stated
    AND NOT EXISTS (SELECT FROM tiermem.statements s WHERE s.owner_id = p.owner_id AND s.subject = p.identity)
    AND NOT EXISTS (SELECT FROM tiermem.relationships r WHERE r.owner_id = p.owner_id AND r.from_identity = p.identity)
    AND NOT EXISTS (SELECT FROM tiermem.relationships r WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity)
    AND identity NOT IN (SELECT unnest(participant_ids) FROM tiermem.events WHERE owner_id = :owner_id);

-- name: blank_profile_changes
-- With those of the profiles that were merged into it. An identity that came from the user's words is one of them.
UPDATE tiermem.changes SET
    entity_id = CASE WHEN entity_id = :identity THEN :shown ELSE :shown || ' (merged)' END,
    replaced_id = '', old_value = NULL, new_value = NULL, cause_seq = NULL, circumstances = '{}'
WHERE owner_id = :owner_id AND entity_type = 'profile' AND coalesce(nullif(replaced_id, ''), entity_id) = :identity;

-- name: blank_name_changes
UPDATE tiermem.changes SET
    old_value = NULL, new_value = CASE field_name WHEN 'create' THEN new_value || '{"name": ""}' ELSE '""' END
WHERE owner_id = :owner_id AND entity_type = 'profile' AND entity_id = :identity AND field_name IN ('create', 'name');

-- name: delete_session
DELETE FROM tiermem.sessions WHERE owner_id = :owner_id AND session_id = :session_id;

-- name: add_command_tombstone
WITH begun AS (
    INSERT INTO tiermem.sessions (owner_id, session_id, seq, created_at, updated_at)
    VALUES (:owner_id, :session_id, :session_seq, :now, :now)
    ON CONFLICT DO NOTHING
)
INSERT INTO tiermem.messages (owner_id, seq, version, session_id, message_id, role, said_at, stored_at, forgotten_at)
VALUES (:owner_id, :seq, :seq, :session_id, :message_id, 'user', :now, :now, :now);
