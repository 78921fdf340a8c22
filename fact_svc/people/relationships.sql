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

-- name: list_relationships
SELECT * FROM tiermem.relationships
WHERE owner_id = :owner_id AND seq > :after AND :identity IN ('', from_identity, to_identity)
ORDER BY seq LIMIT :limit;

-- name: changes_of
SELECT * FROM tiermem.changes
WHERE owner_id = :owner_id AND entity_type = :entity_type AND entity_id = :entity_id ORDER BY seq;
