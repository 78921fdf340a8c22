-- name: mark_used
-- It waits for no writer. A row that one holds is being stated or ended, and can spare this use.
UPDATE tiermem.facts SET last_used_at = :used_at
WHERE owner_id = :owner_id AND seq IN (
    SELECT seq FROM tiermem.facts
    WHERE owner_id = :owner_id AND seq = ANY(:seqs) AND last_used_at < :used_at AND NOT faded
    FOR NO KEY UPDATE SKIP LOCKED
);
