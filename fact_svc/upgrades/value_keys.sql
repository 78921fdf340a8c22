-- name: statements_to_rekey
SELECT * FROM tiermem.statements WHERE owner_id = :owner_id ORDER BY said_at, arrival, seq;

-- name: facts_to_rekey
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: detach_statements
-- Without their messages they are outside `one_piece_of_evidence`, so no new key meets an old one.
UPDATE tiermem.statements SET message_seq = NULL WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: rekey_statement
UPDATE tiermem.statements
SET value_key = :value_key, successor_key = :successor_key, fact_seq = :fact_seq, message_seq = :message_seq
WHERE owner_id = :owner_id AND seq = :seq;

-- name: rekey_fact
-- One value can't be active twice even for a moment. Deriving the slot again gives each its status.
UPDATE tiermem.facts SET value_key = :value_key, status = CASE status WHEN 'active' THEN 'expired' ELSE status END
WHERE owner_id = :owner_id AND seq = :seq AND value_key <> :value_key;

-- name: heirs
SELECT new_value #>> '{}' FROM tiermem.changes
WHERE owner_id = :owner_id AND entity_id = ANY(:ids) AND field_name = 'merge' AND new_value IS NOT NULL;
