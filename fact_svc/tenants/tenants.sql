-- name: add_tenant
INSERT INTO tiermem.tenants (id, policy, created_at) VALUES (:tenant, :chosen, :now) ON CONFLICT DO NOTHING
RETURNING true;

-- name: get_tenant
SELECT id, policy::text, created_at FROM tiermem.tenants WHERE id = :tenant;

-- name: list_tenants
SELECT id, policy::text, created_at FROM tiermem.tenants WHERE id > :after ORDER BY id LIMIT :limit;

-- name: lock_tenant
SELECT id FROM tiermem.tenants WHERE id = :tenant FOR NO KEY UPDATE;

-- name: update_policy
UPDATE tiermem.tenants SET policy = policy || :chosen::jsonb WHERE id = :tenant;

-- name: sweep_tenant
INSERT INTO tiermem.jobs (owner_id, kind, due_at, again_at)
SELECT owner_id, 'sweep', :now, :now FROM tiermem.owners WHERE tenant = :tenant AND NOT guest AND NOT erased
ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = excluded.due_at, again_at = excluded.again_at;

-- name: list_users
SELECT user_id, created_at FROM tiermem.users
WHERE tenant = :tenant AND user_id > :after AND user_id <> :guest
    AND user_id >= :prefix AND user_id < :prefix || chr(1114111)  -- a range, so that the index serves it
    AND user_id COLLATE "default" ILIKE ALL(:patterns::text[])  -- its own collation knows the case of ASCII alone
ORDER BY user_id LIMIT :limit;
