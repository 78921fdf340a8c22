-- name: fact_of_statement
SELECT f.id FROM tiermem.statements s JOIN tiermem.facts f ON f.owner_id = s.owner_id AND f.seq = s.fact_seq
WHERE s.owner_id = :owner_id AND s.seq = :seq;
