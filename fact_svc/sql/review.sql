-- name: list_candidates
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND decide_by > :now AND seq > :after ORDER BY seq LIMIT :limit;

-- name: review_queue
SELECT f.owner_id, f.seq, f.id, f.decide_by, u.user_id
FROM tiermem.facts f JOIN tiermem.owners o USING (owner_id) JOIN tiermem.users u USING (owner_id)
WHERE o.tenant = :tenant AND o.long_term AND f.status = 'verified' AND f.decide_by > :now
    AND (f.decide_by, f.id) > (:after_time, :after_id)
ORDER BY f.decide_by, f.id LIMIT :limit;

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

-- name: rivals_of_candidates
-- The values that hold in each one's slot, and whether it was given in place of that very value.
SELECT * FROM (
    SELECT new.seq, old.seq AS old_seq, old.value, old.single, new.single OR new.predicate = ANY(:adding) AS may_displace,
        EXISTS (
            SELECT FROM tiermem.statements s
            WHERE s.owner_id = new.owner_id AND (s.subject, s.predicate, s.scope) = (new.subject, new.predicate, new.scope)
                AND s.kind = 'replace' AND s.value_key = old.value_key AND s.successor_key = new.value_key
                AND s.said_at >= new.valid_from
        ) AS named
    FROM tiermem.facts new JOIN tiermem.facts old USING (owner_id, subject, predicate, scope)
    WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs) AND old.admitted AND NOT old.faded
        AND old.valid_from <= new.valid_from AND (old.valid_to IS NULL OR old.valid_to > :now)
) pairs
WHERE may_displace OR named ORDER BY old_seq;

-- name: add_snapshot
INSERT INTO tiermem.snapshots (owner_id, seq, fact_seqs, created_at)
SELECT :owner_id, coalesce(max(seq), 0) + 1, ARRAY(
    SELECT seq FROM tiermem.facts
    WHERE owner_id = :owner_id AND admitted AND NOT faded AND valid_from <= :now AND (valid_to IS NULL OR valid_to > :now)
    ORDER BY seq
), :now
FROM tiermem.snapshots WHERE owner_id = :owner_id;

-- name: list_snapshots
SELECT *, seq = (SELECT max(seq) FROM tiermem.snapshots WHERE owner_id = :owner_id) AS current FROM tiermem.snapshots
WHERE owner_id = :owner_id AND seq < :before
ORDER BY seq DESC LIMIT :limit;
