-- name: holders_of_fact
SELECT u.owner_id, u.user_id FROM tiermem.facts f JOIN tiermem.users u USING (owner_id)
WHERE f.id = :id AND u.tenant = :tenant AND :of_user IN ('', u.user_id)
LIMIT 2;

-- name: overdue_candidates
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND decide_by <= :now;

-- name: next_candidate_due
SELECT min(decide_by) FROM tiermem.facts WHERE owner_id = :owner_id;

-- name: decide_statements
-- Those that support the fact, and those that end other values on its account.
-- A reviewer approves only what the user has confirmed, and not a repeat that came since.
UPDATE tiermem.statements s SET decision = :decision, hearsay = false
WHERE owner_id = :owner_id AND (:decision <> 'approved' OR decision = 'confirmed' AND NOT hearsay) AND (
    fact_seq = :seq
    OR kind <> 'assert' AND subject = :subject AND scope = :scope AND predicate = ANY(:predicates)
        AND successor_key = :value_key
        AND said_at IN (SELECT said_at FROM tiermem.statements WHERE owner_id = :owner_id AND fact_seq = :seq)
)
RETURNING s.*;

-- name: add_snapshot
INSERT INTO tiermem.snapshots (owner_id, seq, fact_seqs, created_at)
SELECT :owner_id, coalesce(max(seq), 0) + 1, ARRAY(
    SELECT seq FROM tiermem.facts
    WHERE owner_id = :owner_id AND admitted AND NOT faded AND valid_from <= :now AND (valid_to IS NULL OR valid_to > :now)
    ORDER BY seq
), :now
FROM tiermem.snapshots WHERE owner_id = :owner_id;
