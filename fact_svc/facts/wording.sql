-- name: respell_statements
UPDATE tiermem.statements SET value = :value WHERE owner_id = :owner_id AND fact_seq = :fact_seq;

-- name: reword_fact
UPDATE tiermem.facts SET value = :value, text = :text, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: was_given_by_hand
SELECT EXISTS (SELECT FROM tiermem.statements WHERE owner_id = :owner_id AND fact_seq = :seq AND message_seq IS NULL);
