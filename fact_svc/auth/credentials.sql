-- name: add_default_tenant
INSERT INTO tiermem.tenants (id, created_at) VALUES ('default', :now) ON CONFLICT DO NOTHING;

-- name: set_bootstrap_key
-- The tenant's row is locked so that replicas which start together take turns.
INSERT INTO tiermem.api_keys (id, tenant, role, secret_hash, created_at)
SELECT 'bootstrap', id, 'bootstrap', :secret_hash, :now FROM tiermem.tenants WHERE id = 'default' FOR UPDATE
ON CONFLICT (id) DO UPDATE SET secret_hash = excluded.secret_hash;

-- name: installation_salt
SELECT salt FROM tiermem.installation;
