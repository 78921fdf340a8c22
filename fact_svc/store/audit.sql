-- name: user_hash
SELECT sha256(salt || convert_to(:user_id, 'UTF8')) FROM tiermem.tenants WHERE id = :tenant;

-- name: add_audit
INSERT INTO tiermem.audit (owner_id, tenant, user_hash, actor, action, target, details, created_at)
VALUES (:owner_id, :tenant, :user_hash, :actor, :action, :target, :details, :now)
RETURNING id::text;

-- name: list_audit
SELECT a.*, u.user_id FROM tiermem.audit a LEFT JOIN tiermem.users u USING (owner_id)
WHERE a.tenant = :tenant AND a.seq < :before
    AND :key_id IN ('', split_part(a.actor, 'key:', 2)) AND :action IN ('', a.action, split_part(a.action, '.', 1))
    AND a.created_at >= coalesce(:start::timestamptz, '-infinity') AND a.created_at < coalesce(:end::timestamptz, 'infinity')
ORDER BY a.seq DESC LIMIT :limit;

-- name: list_audit_of_user
-- The same, for one user: a filter that may be empty could not use the index.
SELECT a.*, u.user_id FROM tiermem.audit a LEFT JOIN tiermem.users u USING (owner_id)
WHERE a.tenant = :tenant AND a.user_hash = :user_hash AND a.seq < :before
    AND :key_id IN ('', split_part(a.actor, 'key:', 2)) AND :action IN ('', a.action, split_part(a.action, '.', 1))
    AND a.created_at >= coalesce(:start::timestamptz, '-infinity') AND a.created_at < coalesce(:end::timestamptz, 'infinity')
ORDER BY a.seq DESC LIMIT :limit;
