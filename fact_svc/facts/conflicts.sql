-- name: conflicts_of_candidates
-- For each, the accepted values of its slot that still hold or are newer, and whether it was given in place of that very
-- value. One with no rival has a row of nulls. A repeat counts for a value only if it has come as far as the value has.
SELECT new.seq, said.said_at, rival.*
FROM tiermem.facts new
CROSS JOIN LATERAL (
    SELECT said_at, arrival FROM tiermem.statements WHERE owner_id = new.owner_id AND fact_seq = new.seq
    ORDER BY decision <> '' AND NOT hearsay OR new.status = 'candidate' DESC, said_at DESC, arrival DESC LIMIT 1
) said
LEFT JOIN LATERAL (
    SELECT old.seq AS rival_seq, old.value, old.single, last.said_at AS rival_said_at, newer, named AND NOT newer AS named
    FROM tiermem.facts old,
        LATERAL (SELECT EXISTS (
            SELECT FROM tiermem.statements s
            WHERE s.owner_id = new.owner_id AND (s.subject, s.predicate, s.scope) = (new.subject, new.predicate, new.scope)
                AND s.kind = 'replace' AND s.value_key = old.value_key AND s.successor_key = new.value_key
                AND s.said_at >= new.valid_from
        )) given (named),
        LATERAL (
            SELECT said_at, arrival FROM tiermem.statements WHERE owner_id = old.owner_id AND fact_seq = old.seq
            ORDER BY decision <> '' OR NOT (:gated OR candidate) DESC, said_at DESC, arrival DESC LIMIT 1
        ) last,
        LATERAL (SELECT
            (greatest(old.valid_from, last.said_at), last.arrival) > (greatest(new.valid_from, said.said_at), said.arrival)
        ) ranked (newer)
    WHERE (old.owner_id, old.subject, old.predicate, old.scope) = (new.owner_id, new.subject, new.predicate, new.scope)
        AND old.admitted AND old.value_key <> new.value_key AND (new.single OR new.predicate = ANY(:adding) OR named)
        AND CASE WHEN newer THEN old.valid_from <= :now ELSE NOT old.faded AND (old.valid_to IS NULL OR old.valid_to > :now) END
) rival ON true
WHERE new.owner_id = :owner_id AND new.seq = ANY(:seqs)
ORDER BY rival.newer, rival.rival_said_at, rival.rival_seq;
