-- name: claim_due_jobs
-- A lease that ran out counts as a failure, so that a job which kills its worker is parked in the end.
-- Extraction waits a while for the owner's messages to be embedded, so that an import is searchable sooner.
WITH due AS (
    SELECT owner_id, attempts + (lease_token IS NOT NULL)::integer AS attempts FROM tiermem.jobs waiting
    WHERE kind = :kind AND due_at <= :now AND parked_at IS NULL AND (held_until IS NULL OR held_until <= :now)
        AND (:kind <> 'extract' OR due_at <= :now - interval '30 seconds' OR NOT EXISTS (
            SELECT FROM tiermem.jobs i
            WHERE i.owner_id = waiting.owner_id AND i.kind = 'index'
                AND (i.lease_token IS NOT NULL AND i.held_until > :now OR i.due_at > :now - interval '1 second')
        ))
    ORDER BY due_at LIMIT :limit
    FOR NO KEY UPDATE SKIP LOCKED
), parked AS (
    UPDATE tiermem.jobs j
    SET parked_at = :now, attempts = due.attempts, lease_token = NULL, last_error = 'Its worker died.'
    FROM due WHERE j.owner_id = due.owner_id AND j.kind = :kind AND due.attempts >= :max_attempts
)
UPDATE tiermem.jobs j SET lease_token = :token, held_until = :until, again_at = NULL, attempts = due.attempts
FROM due WHERE j.owner_id = due.owner_id AND j.kind = :kind AND due.attempts < :max_attempts
RETURNING j.owner_id, j.cursor;

-- name: claim_owners_job
UPDATE tiermem.jobs SET lease_token = :token, held_until = :until, again_at = NULL
WHERE owner_id = :owner_id AND kind = :kind AND due_at IS NOT NULL AND (lease_token IS NULL OR held_until <= :now)
RETURNING owner_id, cursor;

-- name: has_job
SELECT EXISTS (SELECT FROM tiermem.jobs WHERE owner_id = :owner_id AND kind = :kind AND due_at IS NOT NULL);

-- name: renew_lease
UPDATE tiermem.jobs SET held_until = :until, cursor = :cursor
WHERE owner_id = :owner_id AND kind = :kind AND lease_token = :token
RETURNING true;

-- name: job_attempts
SELECT attempts FROM tiermem.jobs WHERE owner_id = :owner_id AND kind = :kind AND lease_token = :token
FOR NO KEY UPDATE;

-- name: finish_job
-- A session whose waiting messages are all tombstones is no work, and would keep the job due for ever.
UPDATE tiermem.jobs SET
    due_at = least(again_at, CASE WHEN :unfinished THEN :now::timestamptz END, (
        SELECT min(extract_at) FROM tiermem.sessions s
        WHERE owner_id = :owner_id AND :kind = 'extract' AND extract_at IS NOT NULL AND EXISTS (
            SELECT FROM tiermem.messages m
            WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.seq > s.extracted_seq
                AND m.forgotten_at IS NULL
        )
    )),
    cursor = :cursor, lease_token = NULL, held_until = NULL, attempts = 0, last_error = '', parked_at = NULL
WHERE owner_id = :owner_id AND kind = :kind AND lease_token = :token
RETURNING true;

-- name: fail_job
UPDATE tiermem.jobs
SET cursor = :cursor, lease_token = NULL, held_until = :until, attempts = :attempts, last_error = :error,
    last_reason = :reason, parked_at = :parked_at
WHERE owner_id = :owner_id AND kind = :kind AND lease_token = :token;

-- name: list_parked_jobs
SELECT u.user_id, j.kind, j.attempts, j.last_error, j.last_reason, j.parked_at, j.kind || ' ' || j.owner_id AS position
FROM tiermem.jobs j JOIN tiermem.owners o USING (owner_id) LEFT JOIN tiermem.users u USING (owner_id)
WHERE o.tenant = :tenant AND j.due_at IS NOT NULL AND j.parked_at IS NOT NULL AND j.kind || ' ' || j.owner_id > :after
ORDER BY position LIMIT :limit;

-- name: retry_parked_jobs
WITH retried AS (
    UPDATE tiermem.jobs j SET parked_at = NULL, attempts = 0, held_until = NULL
    FROM tiermem.owners o LEFT JOIN tiermem.users u USING (owner_id)
    WHERE o.owner_id = j.owner_id AND o.tenant = :tenant AND :user_id IN ('', u.user_id)
        AND j.parked_at IS NOT NULL AND j.lease_token IS NULL
    RETURNING j.owner_id
)
SELECT count(*) FROM retried;

-- name: backlog_by_kind
-- Every user has a sweep that is due some day, so it reads only what is due by now, through the index.
SELECT kind, counted.* FROM unnest(:kinds::text[]) AS kinds (kind), LATERAL (
    SELECT
        count(*) - count(parked_at) AS due,
        coalesce(extract(epoch FROM :now::timestamptz - min(due_at) FILTER (WHERE parked_at IS NULL)), 0)::float8
            AS oldest_seconds,
        count(parked_at) AS parked
    FROM tiermem.jobs j WHERE j.kind = kinds.kind AND j.due_at <= :now
) counted;
