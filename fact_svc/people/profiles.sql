-- name: add_profile
INSERT INTO tiermem.profiles (owner_id, identity, seq, version, created_at, updated_at)
VALUES (:owner_id, :identity, :seq, :seq, :now, :now)
RETURNING *;

-- name: profiles_named
SELECT * FROM tiermem.profiles WHERE owner_id = :owner_id AND identity = ANY(:identities);

-- name: list_profiles
SELECT * FROM tiermem.profiles p
WHERE owner_id = :owner_id AND seq > :after AND (cardinality(:patterns::text[]) = 0 OR concat_ws(
    ' ', nullif(identity, 'me'), name, array_to_string(aliases, ' '), bio, preferences::text, (
        SELECT string_agg(concat_ws(' ', relation_type, note), ' ') FROM tiermem.relationships r
        WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity
    )
) COLLATE "default" ILIKE ALL(:patterns))
ORDER BY seq LIMIT :limit;

-- name: save_profile
UPDATE tiermem.profiles SET
    name = :name, bio = :bio, avatar_hash = :avatar_hash, preferences = :preferences, aliases = :aliases, stated = :stated,
    updated_at = :now
WHERE owner_id = :owner_id AND seq = :seq;
