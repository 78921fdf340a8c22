-- A relationship that was learned from messages is dated by when it was said, and not by when it was extracted.
UPDATE tiermem.relationships r SET created_at = least(r.created_at, said.first)
FROM (
    SELECT x.owner_id, x.entity_seq, min(least(m.said_at, m.stored_at)) AS first
    FROM tiermem.sources x JOIN tiermem.messages m ON m.owner_id = x.owner_id AND m.seq = x.message_seq
    GROUP BY x.owner_id, x.entity_seq
) said
WHERE said.owner_id = r.owner_id AND said.entity_seq = r.seq AND NOT r.stated;
