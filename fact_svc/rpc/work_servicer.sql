-- name: restart_indexing
WITH restarted AS (
    UPDATE tiermem.jobs
    SET due_at = :now, cursor = 0, lease_token = NULL, held_until = NULL, attempts = 0, last_error = '', parked_at = NULL
    WHERE kind = 'index' AND owner_id IN (SELECT owner_id FROM tiermem.owners WHERE NOT erased)
    RETURNING owner_id
)
SELECT count(*) FROM restarted;

-- name: drop_all_segments
DELETE FROM tiermem.segments;

-- name: hasten_indexing
UPDATE tiermem.jobs SET cursor = least(cursor, :after), due_at = least(:now, (
    SELECT min(due_at) - interval '1 microsecond' FROM tiermem.jobs
    WHERE kind = 'index' AND due_at IS NOT NULL AND parked_at IS NULL
))
WHERE owner_id = :owner_id AND kind = 'index' AND lease_token IS NULL;

-- name: restart_graph
WITH restarted AS (
    INSERT INTO tiermem.jobs (owner_id, kind, due_at, again_at)
    SELECT owner_id, 'graph', :now, :now FROM tiermem.owners WHERE version > 0 AND NOT erased
    ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = :now, again_at = :now, attempts = 0, parked_at = NULL
    RETURNING owner_id
)
SELECT count(*) FROM restarted;
