-- name: blank_changes
-- An entry about a surviving fact keeps its own side of a replacement.
UPDATE tiermem.changes SET
    old_value = CASE WHEN replaced_id <> '' AND replaced_id <> ALL(:ids) THEN old_value END,
    new_value = CASE WHEN entity_id <> ALL(:ids) THEN new_value END,
    cause_seq = NULL,
    circumstances = '{}'
WHERE owner_id = :owner_id AND entity_type <> 'profile' AND (entity_id = ANY(:ids) OR replaced_id = ANY(:ids));

-- name: delete_statements_about
WITH gone AS (DELETE FROM tiermem.statements WHERE owner_id = :owner_id AND subject = :identity RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: relationships_by_seq
SELECT * FROM tiermem.relationships WHERE owner_id = :owner_id AND seq = ANY(:seqs) ORDER BY seq;

-- name: blank_profile_changes
-- With those of the profiles that were merged into it. An identity may well be a name.
UPDATE tiermem.changes SET
    entity_id = CASE WHEN entity_id = :identity THEN :shown ELSE :shown || ' (merged)' END,
    replaced_id = '', old_value = NULL, new_value = NULL, cause_seq = NULL, circumstances = '{}'
WHERE owner_id = :owner_id AND entity_type = 'profile' AND coalesce(nullif(replaced_id, ''), entity_id) = :identity;

-- name: unlist_participant
UPDATE tiermem.changes SET
    old_value = old_value - :identities::text[],
    new_value = CASE field_name
        WHEN 'create' THEN jsonb_set(new_value, '{participant_ids}', (new_value -> 'participant_ids') - :identities::text[])
        ELSE new_value - :identities::text[]
    END
WHERE owner_id = :owner_id AND entity_type = 'event' AND (
    field_name = 'participant_ids' AND jsonb_typeof(old_value) = 'array' AND jsonb_typeof(new_value) = 'array'
    OR field_name = 'create' AND jsonb_typeof(new_value -> 'participant_ids') = 'array'
        AND jsonb_exists_any(new_value -> 'participant_ids', :identities::text[])
);

-- name: blank_name_changes
UPDATE tiermem.changes SET
    old_value = NULL, new_value = CASE field_name WHEN 'create' THEN new_value || '{"name": ""}' ELSE '""' END
WHERE owner_id = :owner_id AND entity_type = 'profile' AND entity_id = :identity AND field_name IN ('create', 'name');

-- name: drop_sources_of
DELETE FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = ANY(:seqs);
