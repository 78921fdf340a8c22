-- name: unended_facts
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id AND admitted AND NOT faded AND (valid_to IS NULL OR valid_to > :now);

-- name: fade_fact
-- A use that was reported since the fact was read saves it.
UPDATE tiermem.facts SET faded = true, version = :version
WHERE owner_id = :owner_id AND seq = :seq AND last_used_at = :last_used_at
RETURNING true;

-- name: messages_past_retention
-- A message that still waits for extraction stays until its facts are learned.
SELECT m.seq FROM tiermem.messages m JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.forgotten_at IS NULL AND m.said_at <= :retained_from AND m.seq <= s.extracted_seq
LIMIT :limit;

-- name: oldest_message_time
SELECT min(m.said_at) FROM tiermem.messages m JOIN tiermem.sessions s USING (owner_id, session_id)
WHERE m.owner_id = :owner_id AND m.forgotten_at IS NULL AND (m.said_at > :retained_from OR m.seq <= s.extracted_seq);
