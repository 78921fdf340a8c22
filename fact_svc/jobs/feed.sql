-- name: feed_entries
-- One statement, so that the owner's version and the entries are of one moment.
SELECT o.version AS owner_version, o.erased, o.long_term, entry.*
FROM tiermem.owners o LEFT JOIN LATERAL (
    (
        SELECT 'episode' AS kind, seq, version, octet_length(content) + pg_column_size(metadata) AS size
        FROM tiermem.messages
        WHERE owner_id = :owner_id AND version > :after AND version <= :until
            AND (NOT :only_gone OR forgotten_at IS NOT NULL OR revision > 0)
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT 'fact', seq, version, 2 * octet_length(text) + pg_column_size(metadata) FROM tiermem.facts
        WHERE owner_id = :owner_id AND version > :after AND version <= :until AND (NOT :only_gone OR faded)
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT 'event', seq, version, octet_length(description) + pg_column_size(metadata) FROM tiermem.events
        WHERE owner_id = :owner_id AND version > :after AND version <= :until AND NOT :only_gone
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT 'profile', text_seq, version, octet_length(text) FROM tiermem.profiles
        WHERE owner_id = :owner_id AND version > :after AND version <= :until AND NOT :only_gone AND text_seq IS NOT NULL
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT 'relationship', text_seq, version, 2 * octet_length(text) FROM tiermem.relationships
        WHERE owner_id = :owner_id AND version > :after AND version <= :until AND NOT :only_gone
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT kind, seq, version, 0 FROM tiermem.tombstones
        WHERE owner_id = :owner_id AND version > :after AND version <= :until
        ORDER BY version LIMIT :limit
    )
    ORDER BY version LIMIT :limit
) entry ON true
WHERE o.owner_id = :owner_id
ORDER BY entry.version;

-- name: item_entries
SELECT 'episode' AS kind, seq, version, octet_length(content) + pg_column_size(metadata) AS size
FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs)
UNION ALL
SELECT 'fact', seq, version, 2 * octet_length(text) + pg_column_size(metadata)
FROM tiermem.facts WHERE owner_id = :owner_id AND seq = ANY(:seqs)
UNION ALL
SELECT 'event', seq, version, octet_length(description) + pg_column_size(metadata)
FROM tiermem.events WHERE owner_id = :owner_id AND seq = ANY(:seqs)
UNION ALL
SELECT 'profile', text_seq, version, octet_length(text)
FROM tiermem.profiles WHERE owner_id = :owner_id AND text_seq = ANY(:seqs)
UNION ALL
SELECT 'relationship', text_seq, version, 2 * octet_length(text)
FROM tiermem.relationships WHERE owner_id = :owner_id AND text_seq = ANY(:seqs);

-- name: messages_by_seq
SELECT * FROM tiermem.messages WHERE owner_id = :owner_id AND seq = ANY(:seqs) ORDER BY seq;

-- name: events_by_seq
-- What was extracted from a conversation has been through no review.
SELECT e.*, e.extracted AND o.activation <> 'automatic' AS withheld, ARRAY(
    SELECT DISTINCT m.session_id FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
    WHERE x.owner_id = e.owner_id AND x.entity_seq = e.seq
) AS session_ids
FROM tiermem.events e JOIN tiermem.owners o USING (owner_id)
WHERE e.owner_id = :owner_id AND e.seq = ANY(:seqs) ORDER BY e.seq;

-- name: fact_sessions
SELECT s.fact_seq, array_agg(DISTINCT m.session_id) AS session_ids
FROM tiermem.statements s JOIN tiermem.messages m ON m.owner_id = s.owner_id AND m.seq = s.message_seq
WHERE s.owner_id = :owner_id AND s.fact_seq = ANY(:seqs)
GROUP BY s.fact_seq;

-- name: profiles_by_text_seq
-- A profile's preferences, and a relationship's note, have been through no review either.
SELECT p.*, o.activation <> 'automatic' AS withheld FROM tiermem.profiles p JOIN tiermem.owners o USING (owner_id)
WHERE p.owner_id = :owner_id AND p.text_seq = ANY(:seqs);

-- name: relationships_by_text_seq
SELECT r.*, o.activation <> 'automatic' AS withheld, a.name || a.aliases AS from_names, b.name || b.aliases AS to_names, (
    SELECT min(least(m.said_at, m.stored_at))
    FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
    WHERE x.owner_id = r.owner_id AND x.entity_seq = r.seq AND NOT r.stated
) AS said_at
FROM tiermem.relationships r
JOIN tiermem.owners o USING (owner_id)
JOIN tiermem.profiles a ON a.owner_id = r.owner_id AND a.identity = r.from_identity
JOIN tiermem.profiles b ON b.owner_id = r.owner_id AND b.identity = r.to_identity
WHERE r.owner_id = :owner_id AND r.text_seq = ANY(:seqs);
