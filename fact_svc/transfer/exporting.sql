-- name: export_audit
-- Without the exports and imports, or no two would be alike.
SELECT a.*, u.user_id FROM tiermem.audit a JOIN tiermem.users u USING (owner_id)
WHERE a.owner_id = :owner_id AND a.seq > :after AND a.action NOT IN ('user.exported', 'user.imported')
ORDER BY a.seq LIMIT :limit;

-- name: export_messages
-- A session that was deleted has no row, and nothing of it waits.
SELECT m.*, coalesce(m.seq <= s.extracted_seq, true) AS extracted
FROM tiermem.messages m LEFT JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.seq > :after ORDER BY m.seq LIMIT :limit;

-- name: export_facts
SELECT * FROM tiermem.facts WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: export_profiles
SELECT * FROM tiermem.profiles WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: export_events
SELECT * FROM tiermem.events WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: export_relationships
SELECT * FROM tiermem.relationships WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: sources_of
SELECT * FROM tiermem.sources WHERE owner_id = :owner_id AND entity_seq = ANY(:seqs) ORDER BY seq;

-- name: message_places
SELECT seq, session_id, message_id, said_at, forgotten_at FROM tiermem.messages
WHERE owner_id = :owner_id AND seq = ANY(:seqs);

-- name: statements_in_order
SELECT seq FROM tiermem.statements WHERE owner_id = :owner_id ORDER BY said_at, arrival, seq;

-- name: export_statements
SELECT s.*, f AS fact, (
    SELECT max(m.seq) FROM tiermem.messages m WHERE m.owner_id = s.owner_id AND m.seq <= s.arrival
) AS arrived_with
FROM tiermem.statements s LEFT JOIN tiermem.facts f ON f.owner_id = s.owner_id AND f.seq = s.fact_seq
WHERE s.owner_id = :owner_id AND s.seq = ANY(:seqs) ORDER BY s.said_at, s.arrival, s.seq;

-- name: export_uses
SELECT seq, used_seqs, ARRAY(
    SELECT min(id) FROM tiermem.statements WHERE owner_id = m.owner_id AND fact_seq = ANY(m.used_seqs) GROUP BY fact_seq
    UNION SELECT id FROM tiermem.events WHERE owner_id = m.owner_id AND seq = ANY(m.used_seqs)
    UNION SELECT id FROM tiermem.profiles WHERE owner_id = m.owner_id AND ARRAY[seq, text_seq] && m.used_seqs
    UNION SELECT id FROM tiermem.relationships WHERE owner_id = m.owner_id AND ARRAY[seq, text_seq] && m.used_seqs
    ORDER BY 1
) AS ids
FROM tiermem.messages m
WHERE owner_id = :owner_id AND seq > :after AND used_seqs <> '{}' AND forgotten_at IS NULL ORDER BY seq LIMIT :limit;

-- name: export_changes
SELECT c.*, coalesce(s.excerpt, x.excerpt) AS excerpt, coalesce(s.id, x.id) AS cause_id, p.id AS profile_id,
    m.session_id, m.message_id, m.name, m.said_at, m.time_zone, m.scope
FROM tiermem.changes c
LEFT JOIN tiermem.statements s ON s.owner_id = c.owner_id AND s.seq = c.cause_seq
LEFT JOIN tiermem.sources x ON x.owner_id = c.owner_id AND x.seq = c.cause_seq
LEFT JOIN tiermem.messages m ON m.owner_id = c.owner_id AND m.seq = coalesce(s.message_seq, x.message_seq)
LEFT JOIN tiermem.profiles p ON p.owner_id = c.owner_id AND c.entity_type = 'profile'
    AND p.identity = coalesce(nullif(c.replaced_id, ''), c.entity_id)
WHERE c.owner_id = :owner_id AND c.seq > :after
ORDER BY c.seq LIMIT :limit;

-- name: export_snapshots
SELECT seq, created_at, ARRAY(
    SELECT id FROM tiermem.facts f WHERE f.owner_id = s.owner_id AND f.seq = ANY(s.fact_seqs) ORDER BY id
) AS fact_ids
FROM tiermem.snapshots s WHERE owner_id = :owner_id AND seq > :after ORDER BY seq LIMIT :limit;

-- name: export_spent_ids
SELECT id FROM tiermem.spent_ids WHERE owner_id = :owner_id AND id > :after ORDER BY id LIMIT :limit;
