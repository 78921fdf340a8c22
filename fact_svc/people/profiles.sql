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
