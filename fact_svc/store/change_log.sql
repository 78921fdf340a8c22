-- name: list_changes
SELECT c.*, coalesce(s.excerpt, x.excerpt) AS excerpt, m.session_id, m.message_id, m.name, m.said_at, m.time_zone, m.scope
FROM tiermem.changes c
LEFT JOIN tiermem.statements s ON s.owner_id = c.owner_id AND s.seq = c.cause_seq
LEFT JOIN tiermem.sources x ON x.owner_id = c.owner_id AND x.seq = c.cause_seq
LEFT JOIN tiermem.messages m ON m.owner_id = c.owner_id AND m.seq = coalesce(s.message_seq, x.message_seq)
WHERE c.owner_id = :owner_id AND c.seq < :before AND :entity_type IN ('', c.entity_type) AND :entity_id IN ('', c.entity_id)
ORDER BY c.seq DESC LIMIT :limit;
