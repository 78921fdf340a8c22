-- name: add_statement
-- A message counts once. A request to remember it can still raise what it said, but undoes no decision.
INSERT INTO tiermem.statements AS s (
    owner_id, seq, subject, predicate, scope, kind, value, value_key, said_at, arrival, stored_at, valid_to, successor_key,
    confidence, candidate, pinned, verified, type, topic, source_type, source_id, metadata, message_seq, excerpt,
    decision, hearsay, bygone, adds, valid_from, fact_seq, id
) VALUES (
    :owner_id, :seq, :subject, :predicate, :scope, :kind, :value, :value_key, :said_at, :arrival, :stored_at, :valid_to,
    :successor_key, :confidence, :candidate, :pinned, :verified, :type, :topic, :source_type, :source_id, :metadata,
    :message_seq, :excerpt, :decision, :hearsay, :bygone, :adds, :valid_from, :fact_seq,
    coalesce(nullif(:id, ''), gen_random_uuid()::text)
)
ON CONFLICT (owner_id, message_seq, subject, predicate, kind, md5(value_key)) DO UPDATE SET
    pinned = s.pinned OR excluded.pinned,
    candidate = s.candidate AND excluded.candidate,
    confidence = greatest(s.confidence, excluded.confidence);

-- name: slot_statements
SELECT * FROM tiermem.statements
WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope;

-- name: slot_statements_for_values
SELECT * FROM tiermem.statements
WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope
    AND (value_key = ANY(:keys) OR kind <> 'assert');

-- name: slot_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope;

-- name: slot_facts_for_values
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope
    AND md5(value_key) IN (SELECT md5(wanted) FROM unnest(:keys::text[]) wanted);

-- name: save_fact
INSERT INTO tiermem.facts AS f (
    owner_id, seq, version, id, subject, predicate, scope, value, value_key, text, single, status, faded, valid_from,
    valid_to, ended_by, replaced_by, confidence, pinned, verified, type, topic, source_type, source_id, metadata,
    created_at, last_used_at, admitted, decide_by, subject_name, relation
) VALUES (
    :owner_id, :seq, :version, :id, :subject, :predicate, :scope, :value, :value_key, :text, :single, :status, :faded,
    :valid_from, :valid_to, :ended_by, :replaced_by, :confidence, :pinned, :verified, :type, :topic, :source_type,
    :source_id, :metadata, :created_at, :last_used_at, :admitted, :decide_by, :subject_name, :relation
)
ON CONFLICT (owner_id, seq) DO UPDATE SET
    version = :version, single = :single, status = :status, faded = :faded, valid_from = :valid_from, valid_to = :valid_to,
    ended_by = :ended_by, replaced_by = :replaced_by, confidence = :confidence, pinned = :pinned, verified = :verified,
    type = :type, topic = :topic, source_type = :source_type, source_id = :source_id, metadata = :metadata,
    admitted = :admitted, decide_by = :decide_by, last_used_at = greatest(f.last_used_at, :last_used_at);

-- name: link_statement
UPDATE tiermem.statements SET fact_seq = :fact_seq WHERE owner_id = :owner_id AND seq = :seq;

-- name: misflagged_messages
SELECT m.seq FROM tiermem.messages m
WHERE m.owner_id = :owner_id AND m.forgotten_at IS NULL
    AND m.seq IN (SELECT message_seq FROM tiermem.statements WHERE owner_id = :owner_id AND fact_seq = ANY(:fact_seqs))
    AND NOT (m.outdated AND EXISTS ( -- then it may be so for a plan that has moved
        SELECT FROM tiermem.sources x JOIN tiermem.events e ON e.owner_id = x.owner_id AND e.seq = x.entity_seq
        WHERE x.owner_id = m.owner_id AND x.message_seq = m.seq AND e.event_type <> 'happening'
    ))
    AND m.outdated <> EXISTS (
        SELECT FROM tiermem.statements s JOIN tiermem.facts f ON f.owner_id = s.owner_id AND f.seq = s.fact_seq
        WHERE s.owner_id = m.owner_id AND s.message_seq = m.seq AND f.valid_to <= :now
    );

-- name: flip_outdated
UPDATE tiermem.messages SET outdated = NOT outdated, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: changes_of_facts
SELECT entity_id, field_name, new_value FROM tiermem.changes
WHERE owner_id = :owner_id AND entity_id = ANY(:ids) AND entity_type = 'fact' AND replaced_id = '' ORDER BY seq;

-- name: hand_over_history
WITH relisted AS (
    UPDATE tiermem.snapshots
    SET fact_seqs = array_remove(array_remove(fact_seqs, :old_seq::bigint), :new_seq::bigint) || :new_seq::bigint
    WHERE owner_id = :owner_id AND :old_seq = ANY(fact_seqs)
)
UPDATE tiermem.changes SET
    entity_id = CASE entity_id WHEN :old_id THEN :new_id ELSE entity_id END,
    replaced_id = CASE replaced_id WHEN :old_id THEN :new_id ELSE replaced_id END
WHERE owner_id = :owner_id AND entity_type = 'fact' AND :old_id IN (entity_id, replaced_id);

-- name: slot_has_value
SELECT EXISTS (
    SELECT FROM tiermem.statements
    WHERE owner_id = :owner_id AND subject = :subject AND predicate = :predicate AND scope = :scope
        AND value_key = :value_key AND kind = 'assert'
);
