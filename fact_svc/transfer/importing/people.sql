-- name: backdate_profile
UPDATE tiermem.profiles SET id = :id, created_at = :created_at, updated_at = :updated_at
WHERE owner_id = :owner_id AND identity = :identity;

-- name: backdate_relationship
UPDATE tiermem.relationships SET created_at = :created_at, updated_at = :updated_at
WHERE owner_id = :owner_id AND seq = :seq;

-- name: import_source
INSERT INTO tiermem.sources (owner_id, seq, id, entity_seq, message_seq, excerpt)
VALUES (:owner_id, :seq, :id, :entity_seq, :message_seq, :excerpt)
ON CONFLICT (owner_id, entity_seq, message_seq) DO NOTHING;
