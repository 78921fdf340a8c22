-- name: facts_by_seq
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq = ANY(:seqs) ORDER BY seq;

-- name: list_candidates
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND decide_by > :now AND seq > :after ORDER BY seq LIMIT :limit;

-- name: review_queue
SELECT f.owner_id, f.seq, f.id, f.decide_by, u.user_id
FROM tiermem.facts f JOIN tiermem.owners o USING (owner_id) JOIN tiermem.users u USING (owner_id)
WHERE o.tenant = :tenant AND o.long_term AND f.status = 'verified' AND f.decide_by > :now
    AND (f.decide_by, f.id) > (:after_time, :after_id)
ORDER BY f.decide_by, f.id LIMIT :limit;

-- name: list_snapshots
SELECT *, seq = (SELECT max(seq) FROM tiermem.snapshots WHERE owner_id = :owner_id) AS current FROM tiermem.snapshots
WHERE owner_id = :owner_id AND seq < :before
ORDER BY seq DESC LIMIT :limit;
