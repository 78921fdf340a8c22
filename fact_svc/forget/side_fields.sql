-- A row `is_near` if it is, or came from, one of the messages that lost words.

-- name: side_fields_of_messages
SELECT seq, '' AS id, metadata, seq = ANY(:seqs) AS is_near FROM tiermem.messages
WHERE owner_id = :owner_id AND metadata <> '{}' AND (:everywhere OR seq = ANY(:seqs));

-- name: set_side_fields_of_messages
UPDATE tiermem.messages SET metadata = :metadata, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: side_fields_of_statements
SELECT seq, id, metadata, topic, source_id, coalesce(message_seq = ANY(:seqs), false) AS is_near FROM tiermem.statements
WHERE owner_id = :owner_id AND (metadata, topic, source_id) <> ('{}', '', '') AND (:everywhere OR message_seq = ANY(:seqs));

-- name: set_side_fields_of_statements
UPDATE tiermem.statements SET metadata = :metadata, topic = :topic, source_id = :source_id
WHERE owner_id = :owner_id AND seq = :seq;

-- name: side_fields_of_facts
SELECT * FROM (
    SELECT seq, id, metadata, topic, source_id,
        seq IN (SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs)) IS TRUE AS is_near
    FROM tiermem.facts WHERE owner_id = :owner_id AND (metadata, topic, source_id) <> ('{}', '', '')
) f WHERE :everywhere OR is_near;

-- name: set_side_fields_of_facts
UPDATE tiermem.facts SET metadata = :metadata, topic = :topic, source_id = :source_id, version = :version
WHERE owner_id = :owner_id AND seq = :seq;

-- name: side_fields_of_events
SELECT * FROM (
    SELECT seq, id, metadata,
        seq IN (SELECT entity_seq FROM tiermem.sources WHERE owner_id = :owner_id AND message_seq = ANY(:seqs)) AS is_near
    FROM tiermem.events WHERE owner_id = :owner_id AND metadata <> '{}'
) e WHERE :everywhere OR is_near;

-- name: set_side_fields_of_events
UPDATE tiermem.events SET metadata = :metadata, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: changes_with_side_fields
SELECT seq, entity_id, field_name, old_value, new_value, circumstances FROM tiermem.changes
WHERE owner_id = :owner_id AND (
    circumstances <> '{}' AND circumstances ->> 'trigger_method' IS DISTINCT FROM 'extraction'
    OR field_name IN ('metadata', 'topic', 'source_id')
    OR field_name = 'create'
        AND (new_value -> 'metadata' <> '{}' OR new_value ->> 'topic' <> '' OR new_value ->> 'source_id' <> '')
);

-- name: set_change
UPDATE tiermem.changes SET old_value = :old_value, new_value = :new_value, circumstances = :circumstances
WHERE owner_id = :owner_id AND seq = :seq;
