-- name: facts_by_seq
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq = ANY(:seqs) ORDER BY seq;

-- name: list_candidates
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND decide_by > :now AND seq > :after ORDER BY seq LIMIT :limit;

-- name: list_turned_down
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND status IN ('rejected', 'withdrawn') AND seq < :after
ORDER BY seq DESC LIMIT :limit;

-- name: last_decisions
SELECT f.id, c.changed_at, c.circumstances ->> 'reason' AS reason, CASE WHEN c.original_actor = '' THEN c.actor END AS actor
FROM tiermem.facts f, LATERAL (
    SELECT * FROM tiermem.changes
    WHERE owner_id = f.owner_id AND entity_id = f.id AND field_name = 'status' AND circumstances ->> 'trigger_method' = 'review'
    ORDER BY seq DESC LIMIT 1
) c
WHERE f.owner_id = :owner_id AND f.seq = ANY(:seqs) AND f.status IN (c.new_value #>> '{}', 'verified');

-- name: review_queue
SELECT f.owner_id, f.seq, f.id, u.user_id, f.decide_by AS due, f.id AS place
FROM tiermem.facts f JOIN tiermem.owners o USING (owner_id) JOIN tiermem.users u USING (owner_id)
WHERE o.tenant = :tenant AND o.long_term AND f.status = 'verified' AND f.decide_by > :now AND :only_user IN ('', u.user_id)
    AND (f.decide_by, f.id) > (:after_time, :after_id)
ORDER BY f.decide_by, f.id LIMIT :limit;

-- name: review_queue_by_user
SELECT * FROM (
    SELECT f.owner_id, f.seq, f.id, u.user_id, min(f.decide_by) OVER (PARTITION BY f.owner_id) AS due,
        md5(u.user_id) || lpad(f.seq::text, 19, '0') COLLATE "C" AS place
    FROM tiermem.facts f JOIN tiermem.owners o USING (owner_id) JOIN tiermem.users u USING (owner_id)
    WHERE o.tenant = :tenant AND o.long_term AND f.status = 'verified' AND f.decide_by > :now AND :only_user IN ('', u.user_id)
) queue
WHERE (due, place) > (:after_time, :after_id)
ORDER BY due, place LIMIT :limit;

-- name: count_review_queue
SELECT count(*) AS candidates, count(DISTINCT owner_id) AS users
FROM tiermem.facts f JOIN tiermem.owners o USING (owner_id)
WHERE o.tenant = :tenant AND o.long_term AND f.status = 'verified' AND f.decide_by > :now;

-- name: list_snapshots
SELECT *, seq = (SELECT max(seq) FROM tiermem.snapshots WHERE owner_id = :owner_id) AS current FROM tiermem.snapshots
WHERE owner_id = :owner_id AND seq < :before
ORDER BY seq DESC LIMIT :limit;
