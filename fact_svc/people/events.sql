-- name: add_event
INSERT INTO tiermem.events (
    owner_id, seq, version, id, occurred_at, event_type, description, participant_ids, importance, scope, metadata,
    scene_hash, extracted, session_id
) VALUES (
    :owner_id, :seq, :seq, :id, :occurred_at, :event_type, :description, :participant_ids, :importance, :scope, :metadata,
    :scene_hash, :extracted, :session_id
);

-- name: get_event
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND id = :id;

-- name: list_events
SELECT * FROM tiermem.events e
WHERE owner_id = :owner_id AND (occurred_at, id) < (:before_time, :before_id) AND occurred_at >= :start
    AND (:participant = '' OR :participant = ANY(participant_ids)) AND :event_type IN ('', event_type)
    AND (cardinality(:patterns::text[]) = 0 OR concat_ws(
        ' ', description, event_type, :types::jsonb ->> event_type, scope, :scopes::jsonb ->> scope, (
            SELECT string_agg(identity || ' ' || name, ' ') FROM tiermem.profiles p
            WHERE p.owner_id = e.owner_id AND identity = ANY(participant_ids) AND identity <> 'me'
        )
    ) COLLATE "default" ILIKE ALL(:patterns))
ORDER BY occurred_at DESC, id DESC LIMIT :limit;

-- name: events_with
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND :identity = ANY(participant_ids) ORDER BY seq;

-- name: set_participants
UPDATE tiermem.events SET participant_ids = :participant_ids, version = :version WHERE owner_id = :owner_id AND seq = :seq;
