-- name: add_key
INSERT INTO tiermem.api_keys (id, tenant, role, name, secret_hash, created_at)
VALUES (:id, :tenant, :role, :name, :secret_hash, :now);

-- name: get_key
SELECT * FROM tiermem.api_keys WHERE id = :id AND role <> 'bootstrap';

-- name: list_keys
SELECT * FROM tiermem.api_keys
WHERE tenant = :tenant AND role <> 'bootstrap' AND position > :after
ORDER BY position LIMIT :limit;

-- name: revoke_key
UPDATE tiermem.api_keys SET revoked_at = :now WHERE id = :id AND revoked_at IS NULL
RETURNING true;
