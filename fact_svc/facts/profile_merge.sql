-- name: relationships_of
SELECT * FROM tiermem.relationships WHERE owner_id = :owner_id AND :identity IN (from_identity, to_identity) ORDER BY seq;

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
