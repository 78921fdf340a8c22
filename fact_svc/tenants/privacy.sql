-- name: set_consent
UPDATE tiermem.owners SET consent = :consent WHERE owner_id = :owner_id;

-- name: keep_refusal
INSERT INTO tiermem.refusals (tenant, user_hash) VALUES (:tenant, :user_hash) ON CONFLICT DO NOTHING;

-- name: drop_refusal
DELETE FROM tiermem.refusals WHERE tenant = :tenant AND user_hash = :user_hash;

-- name: lock_user_hash
SELECT pg_advisory_xact_lock(hashtextextended(encode(:user_hash, 'hex'), 0));

-- name: count_memories
SELECT (SELECT count(*) FROM tiermem.messages WHERE owner_id = :owner_id AND forgotten_at IS NULL)
    + (SELECT count(*) FROM tiermem.facts WHERE owner_id = :owner_id)
    + (SELECT count(*) FROM tiermem.events WHERE owner_id = :owner_id);

-- name: delete_owner
-- Every other table of user data follows by cascade. A worker that holds a job for another store keeps its lease, so
-- that the job runs again after whatever that worker is writing.
WITH unnamed AS (DELETE FROM tiermem.users WHERE owner_id = :owner_id),
    unasked AS (DELETE FROM tiermem.requests WHERE owner_id = :owner_id),
    idle AS (DELETE FROM tiermem.jobs WHERE owner_id = :owner_id AND kind NOT IN ('index', 'purge', 'graph'))
DELETE FROM tiermem.owners WHERE owner_id = :owner_id;

-- name: retire_owner
WITH retired AS (
    INSERT INTO tiermem.owners (owner_id, tenant, long_term, activation, erased)
    VALUES (:owner_id, :tenant, false, 'automatic', true)
)
INSERT INTO tiermem.jobs AS j (owner_id, kind, due_at, again_at)
SELECT :owner_id, kind, :due, :due FROM unnest(:kinds::text[]) kind
ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = :due, again_at = :due, parked_at = NULL, attempts = 0;

-- name: unfinished_erasures
SELECT DISTINCT a.owner_id FROM tiermem.audit a JOIN tiermem.jobs j USING (owner_id)
WHERE a.tenant = :tenant AND a.user_hash = :user_hash AND a.action = 'user.erased' AND j.due_at IS NOT NULL;
