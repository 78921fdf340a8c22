-- name: roster
SELECT p.identity, p.name, p.aliases,
    ARRAY(
        SELECT ARRAY[r.from_identity, r.relation_type] FROM tiermem.relationships r
        WHERE r.owner_id = p.owner_id AND r.to_identity = p.identity
    ) AS relations
FROM tiermem.profiles p WHERE p.owner_id = :owner_id ORDER BY p.seq;
