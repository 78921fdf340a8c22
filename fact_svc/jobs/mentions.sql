-- name: date_relationship
UPDATE tiermem.relationships SET created_at = :said_at
WHERE owner_id = :owner_id AND seq = :seq AND NOT stated AND created_at > :said_at RETURNING true;

-- name: events_around
SELECT seq, description FROM tiermem.events
WHERE owner_id = :owner_id AND extracted AND scope = :scope AND event_type = :event_type
    AND occurred_at BETWEEN :occurred_at::timestamptz - interval '13 hours' AND :occurred_at::timestamptz + interval '13 hours';

-- name: open_plans
-- Those that were last told before the message, and were not long past by then.
SELECT e.*, told.last_seq >= coalesce((
    SELECT max(seq) FROM tiermem.messages
    WHERE owner_id = :owner_id AND session_id = :session_id AND role = 'user' AND seq < :seq
), :seq) AND told.in_session AS was_just_told
FROM tiermem.events e, LATERAL (
    SELECT max(m.said_at) AS said_at, max(m.seq) AS last_seq, bool_or(m.session_id = :session_id) AS in_session
    FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
    WHERE x.owner_id = e.owner_id AND x.entity_seq = e.seq
) told
WHERE e.owner_id = :owner_id AND e.extracted AND e.scope = :scope AND e.event_type = 'plan'
    AND e.occurred_at > :said_at::timestamptz - interval '7 days' AND told.said_at <= :said_at
ORDER BY e.occurred_at LIMIT 200;

-- name: current_messages_behind
SELECT m.seq FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
WHERE x.owner_id = :owner_id AND x.entity_seq = :seq AND m.seq <> :but AND NOT m.outdated AND m.forgotten_at IS NULL;

-- name: add_source
INSERT INTO tiermem.sources (owner_id, seq, entity_seq, message_seq, excerpt)
VALUES (:owner_id, :seq, :entity_seq, :message_seq, :excerpt)
ON CONFLICT (owner_id, entity_seq, message_seq) DO NOTHING;

-- name: last_said
SELECT max(m.said_at) FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
WHERE x.owner_id = :owner_id AND x.entity_seq = :seq;

-- name: family_facts
SELECT f.subject, f.value, s.excerpt FROM tiermem.facts f JOIN tiermem.statements s ON s.owner_id = f.owner_id AND s.fact_seq = f.seq
WHERE f.owner_id = :owner_id AND f.predicate = 'family' AND f.status = 'active';
