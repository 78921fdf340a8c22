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

-- name: snapshot_state
SELECT coalesce(max(seq), 0) AS latest, coalesce(bool_or(created_at = :created_at), false) AS is_known,
    coalesce(bool_or(created_at > :created_at), false) AS has_later
FROM tiermem.snapshots WHERE owner_id = :owner_id;

-- name: import_snapshot
INSERT INTO tiermem.snapshots (owner_id, seq, fact_seqs, created_at)
VALUES (:owner_id, :seq, ARRAY(SELECT seq FROM tiermem.facts WHERE owner_id = :owner_id AND id = ANY(:ids)), :created_at);
