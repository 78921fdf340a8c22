-- name: add_profile
INSERT INTO tiermem.profiles (owner_id, identity, seq, version, created_at, updated_at)
VALUES (:owner_id, :identity, :seq, :seq, :now, :now)
RETURNING *;

-- name: profiles_named
SELECT * FROM tiermem.profiles WHERE owner_id = :owner_id AND identity = ANY(:identities);

-- name: list_profiles
SELECT * FROM tiermem.profiles WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: save_profile
UPDATE tiermem.profiles SET
    name = :name, bio = :bio, avatar_hash = :avatar_hash, preferences = :preferences, aliases = :aliases, stated = :stated,
    updated_at = :now
WHERE owner_id = :owner_id AND seq = :seq;

-- name: word_profile
UPDATE tiermem.profiles SET text = :text, text_seq = :text_seq, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: get_relationship
SELECT * FROM tiermem.relationships
WHERE owner_id = :owner_id AND from_identity = :from_identity AND to_identity = :to_identity AND scope = :scope;

-- name: save_relationship
INSERT INTO tiermem.relationships (
    owner_id, seq, version, id, from_identity, to_identity, scope, relation_type, strength, note, stated, text, created_at,
    updated_at
) VALUES (
    :owner_id, :seq, :seq, :id, :from_identity, :to_identity, :scope, :relation_type, :strength, :note, :stated, '', :now, :now
)
ON CONFLICT (owner_id, seq) DO UPDATE SET
    from_identity = :from_identity, to_identity = :to_identity, relation_type = :relation_type, strength = :strength,
    note = :note, stated = :stated, updated_at = :now;

-- name: date_relationship
UPDATE tiermem.relationships SET created_at = :said_at
WHERE owner_id = :owner_id AND seq = :seq AND NOT stated AND created_at > :said_at RETURNING true;

-- name: relationships_to_word
SELECT r.*, a.name AS from_name, b.name AS to_name FROM tiermem.relationships r
JOIN tiermem.profiles a ON a.owner_id = r.owner_id AND a.identity = r.from_identity
JOIN tiermem.profiles b ON b.owner_id = r.owner_id AND b.identity = r.to_identity
WHERE r.owner_id = :owner_id AND (r.seq = :seq OR :identity IN (r.from_identity, r.to_identity));

-- name: word_relationship
UPDATE tiermem.relationships SET text = :text, text_seq = :text_seq, version = :version
WHERE owner_id = :owner_id AND seq = :seq;

-- name: list_relationships
SELECT * FROM tiermem.relationships
WHERE owner_id = :owner_id AND seq > :after AND :identity IN ('', from_identity, to_identity)
ORDER BY seq LIMIT :limit;

-- name: relationships_of
SELECT * FROM tiermem.relationships WHERE owner_id = :owner_id AND :identity IN (from_identity, to_identity) ORDER BY seq;

-- name: changes_of
SELECT * FROM tiermem.changes
WHERE owner_id = :owner_id AND entity_type = :entity_type AND entity_id = :entity_id ORDER BY seq;

-- name: label_of
SELECT p.name AS subject_name, coalesce((
    SELECT r.relation_type FROM tiermem.relationships r
    WHERE r.owner_id = p.owner_id AND r.from_identity = 'me' AND r.to_identity = p.identity AND r.scope IN ('', :scope)
        AND (r.stated OR :trusts_extraction)
    ORDER BY r.scope DESC LIMIT 1
), '') AS relation
FROM tiermem.profiles p WHERE p.owner_id = :owner_id AND p.identity = :subject;

-- name: labels_of_facts
SELECT seq, scope, subject_name, relation FROM tiermem.facts WHERE owner_id = :owner_id AND subject = :subject;

-- name: label_fact
UPDATE tiermem.facts SET subject_name = :subject_name, relation = :relation, version = :version
WHERE owner_id = :owner_id AND seq = :seq;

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

-- name: events_around
SELECT seq, description FROM tiermem.events
WHERE owner_id = :owner_id AND extracted AND scope = :scope
    AND occurred_at BETWEEN :occurred_at::timestamptz - interval '13 hours' AND :occurred_at::timestamptz + interval '13 hours';

-- name: list_events
SELECT * FROM tiermem.events
WHERE owner_id = :owner_id AND (occurred_at, id) < (:before_time, :before_id) AND occurred_at >= :start
    AND (:participant = '' OR :participant = ANY(participant_ids)) AND :event_type IN ('', event_type)
ORDER BY occurred_at DESC, id DESC LIMIT :limit;

-- name: events_with
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND :identity = ANY(participant_ids) ORDER BY seq;

-- name: set_participants
UPDATE tiermem.events SET participant_ids = :participant_ids, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: add_source
INSERT INTO tiermem.sources (owner_id, seq, entity_seq, message_seq, excerpt)
VALUES (:owner_id, :seq, :entity_seq, :message_seq, :excerpt)
ON CONFLICT (owner_id, entity_seq, message_seq) DO NOTHING;

-- name: last_said
SELECT max(m.said_at) FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
WHERE x.owner_id = :owner_id AND x.entity_seq = :seq;

-- name: drop_sources_of
DELETE FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = ANY(:seqs);

-- name: roster
SELECT p.identity, p.name, p.aliases,
    ARRAY(
        SELECT ARRAY[r.from_identity, r.relation_type] FROM tiermem.relationships r
        WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity
    ) AS relations
FROM tiermem.profiles p WHERE p.owner_id = :owner_id ORDER BY p.seq;

-- name: family_facts
SELECT f.subject, f.value, s.excerpt FROM tiermem.facts f JOIN tiermem.statements s ON s.owner_id = f.owner_id AND s.fact_seq = f.seq
WHERE f.owner_id = :owner_id AND f.predicate = 'family' AND f.status = 'active';

-- name: drop_twin_statements
-- One message said the same of both, and now says it once.
WITH gone AS (
    DELETE FROM tiermem.statements s
    WHERE owner_id = :owner_id AND subject = :source AND EXISTS (
        SELECT FROM tiermem.statements t
        WHERE t.owner_id = s.owner_id AND t.subject = :target
            AND (t.message_seq, t.predicate, t.kind, t.value_key) = (s.message_seq, s.predicate, s.kind, s.value_key)
    )
    RETURNING id
)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: move_statements
UPDATE tiermem.statements SET subject = :target WHERE owner_id = :owner_id AND subject = :source;

-- name: statements_about
SELECT * FROM tiermem.statements WHERE owner_id = :owner_id AND subject = :identity;

-- name: move_facts
-- Two active values can't stand in one slot even for a moment. Deriving the slot again gives each its status.
UPDATE tiermem.facts SET subject = :target, status = CASE status WHEN 'active' THEN 'expired' ELSE status END
WHERE owner_id = :owner_id AND subject = :source
RETURNING id, seq;

-- name: touch_fact
UPDATE tiermem.facts SET version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: move_sources
WITH moved AS (DELETE FROM tiermem.sources x WHERE owner_id = :owner_id AND entity_seq = :old_seq AND EXISTS (
    SELECT FROM tiermem.sources y WHERE y.owner_id = x.owner_id AND y.entity_seq = :new_seq AND y.message_seq = x.message_seq
) RETURNING seq)
UPDATE tiermem.sources SET entity_seq = :new_seq
WHERE owner_id = :owner_id AND entity_seq = :old_seq AND seq NOT IN (SELECT seq FROM moved);

-- name: hand_over_profile_changes
UPDATE tiermem.changes SET replaced_id = :target
WHERE owner_id = :owner_id AND entity_type = 'profile' AND coalesce(nullif(replaced_id, ''), entity_id) = :source;
