-- name: user_hash
SELECT sha256(salt || convert_to(:user_id, 'UTF8')) FROM tiermem.tenants WHERE id = :tenant;

-- name: add_audit
INSERT INTO tiermem.audit (owner_id, tenant, user_hash, actor, action, target, details, created_at)
VALUES (:owner_id, :tenant, :user_hash, :actor, :action, :target, :details, :now)
RETURNING id::text;

-- name: list_audit
SELECT a.*, u.user_id FROM tiermem.audit a LEFT JOIN tiermem.users u USING (owner_id)
WHERE a.tenant = :tenant AND a.seq < :before
ORDER BY a.seq DESC LIMIT :limit;

-- name: list_audit_of_user
SELECT a.*, u.user_id FROM tiermem.audit a LEFT JOIN tiermem.users u USING (owner_id)
WHERE a.tenant = :tenant AND a.user_hash = :user_hash AND a.seq < :before
ORDER BY a.seq DESC LIMIT :limit;
