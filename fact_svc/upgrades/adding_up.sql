-- name: statements_of_predicates
SELECT * FROM tiermem.statements WHERE owner_id = :owner_id AND predicate = ANY(:predicates)
ORDER BY said_at, arrival, seq;

-- name: facts_of_predicates
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND predicate = ANY(:predicates)
ORDER BY valid_from DESC, seq DESC;

-- name: messages_stating
SELECT seq, content FROM tiermem.messages
WHERE owner_id = :owner_id
    AND seq IN (SELECT message_seq FROM tiermem.statements WHERE owner_id = :owner_id AND predicate = ANY(:stated));

-- name: revise_statement
UPDATE tiermem.statements SET adds = :adds, value = :value, value_key = :value_key
WHERE owner_id = :owner_id AND seq = :seq;
