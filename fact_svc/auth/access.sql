-- name: user_of_owner
SELECT user_id FROM tiermem.users WHERE owner_id = :owner_id;

-- name: open
SELECT k.id AS key_id, k.name AS key_name, k.role, t.id AS tenant, t.policy::text, o.owner_id, o.version,
    o.guest, o.consent, o.long_term, o.activation, o.upgrades
FROM tiermem.api_keys k
JOIN tiermem.tenants t ON t.id = coalesce(:switched_to, k.tenant)
LEFT JOIN tiermem.users u ON u.tenant = t.id AND u.user_id = :user_id
LEFT JOIN tiermem.owners o ON o.owner_id = u.owner_id
WHERE (k.secret_hash = :secret_hash OR k.id = :key_id) AND k.revoked_at IS NULL AND NOT EXISTS (
    SELECT FROM tiermem.sign_outs WHERE token_id IN (:token_id, :parent_id) AND (token_id = :token_id OR NOT keep_links)
);

-- name: open_for_prompt
SELECT k.id AS key_id, k.name AS key_name, k.role, t.id AS tenant, t.policy::text, o.owner_id, o.version,
    o.guest, o.consent, o.long_term, o.activation, o.upgrades,
    ARRAY(
        SELECT f FROM tiermem.facts f,
            LATERAL (SELECT f.type = 'constraint' OR f.predicate IN ('reply_style', 'allergy', 'diet', 'constraint')) s (standing)
        WHERE f.owner_id = o.owner_id AND (f.subject = 'me' OR standing AND f.predicate <> 'reply_style')
            AND f.scope IN ('', :scope) AND f.admitted AND NOT f.faded
            AND f.valid_from <= :now AND (f.valid_to IS NULL OR f.valid_to > :now)
        ORDER BY NOT standing, f.subject <> 'me', f.predicate <> 'reply_style', f.predicate <> 'allergy', NOT f.pinned,
            NOT f.single, f.predicate = 'note', f.valid_from DESC, f.seq DESC
        LIMIT :most_facts
    ) AS facts,
    ARRAY(
        SELECT f FROM tiermem.facts f
        WHERE f.owner_id = o.owner_id AND f.scope IN ('', :scope) AND f.admitted AND NOT f.faded AND f.valid_to <= :now
        ORDER BY f.valid_to DESC, f.seq DESC
        LIMIT :most_ended
    ) AS ended,
    ARRAY(
        SELECT m.message_id FROM tiermem.messages m, LATERAL (SELECT :now - make_interval(
            secs => greatest(:session_seconds::float8, (t.policy ->> 'session_max_seconds')::float8)
        )) life (since)
        WHERE m.owner_id = o.owner_id AND m.session_id = :session_id AND (m.forgotten_at >= since OR m.edited_at >= since)
        ORDER BY m.seq DESC
        LIMIT 1000  -- more than a session keeps
    ) AS forgotten
FROM tiermem.api_keys k
JOIN tiermem.tenants t ON t.id = coalesce(:switched_to, k.tenant)
LEFT JOIN tiermem.users u ON u.tenant = t.id AND u.user_id = :user_id
LEFT JOIN tiermem.owners o ON o.owner_id = u.owner_id
WHERE (k.secret_hash = :secret_hash OR k.id = :key_id) AND k.revoked_at IS NULL AND NOT EXISTS (
    SELECT FROM tiermem.sign_outs WHERE token_id IN (:token_id, :parent_id) AND (token_id = :token_id OR NOT keep_links)
);

-- name: has_refused
SELECT EXISTS (SELECT FROM tiermem.refusals WHERE tenant = :tenant AND user_hash = :user_hash);

-- name: add_user
WITH named AS (
    INSERT INTO tiermem.users (tenant, user_id, owner_id, created_at) VALUES (:tenant, :user_id, :owner_id, :now)
    ON CONFLICT (tenant, user_id) DO NOTHING
    RETURNING owner_id, tenant
)
INSERT INTO tiermem.owners (owner_id, tenant, guest, consent, long_term, activation)
SELECT owner_id, tenant, :guest, :consent, :long_term, :activation FROM named;
