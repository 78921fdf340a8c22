-- A user's message that was said live is `due` for the quick pass, and then `read`, until the settled pass reads it.
-- It is `kept` if what the quick pass found must outlast that.
ALTER TABLE tiermem.messages ADD quick_pass text NOT NULL DEFAULT '' CHECK (quick_pass IN ('', 'due', 'read', 'kept'));
CREATE INDEX ON tiermem.messages (owner_id, quick_pass, seq) WHERE quick_pass <> '';

-- What the settled pass may yet withdraw. It never reads a forgotten message, so the other facts from one stay.
CREATE VIEW tiermem.provisional_statements AS
SELECT t.owner_id, t.seq
FROM tiermem.messages m
JOIN tiermem.sessions s ON s.owner_id = m.owner_id AND s.session_id = m.session_id
JOIN tiermem.statements t ON t.owner_id = m.owner_id AND t.message_seq = m.seq
WHERE m.quick_pass = 'read' AND m.seq > s.extracted_seq AND m.forgotten_at IS NULL AND t.decision = '';

-- Extraction took it away, and no one asked for it to be forgotten.
ALTER TABLE tiermem.tombstones ADD by_extraction boolean NOT NULL DEFAULT false;

-- A session's `created_at` is when its earliest message was said.
UPDATE tiermem.sessions s SET created_at = said.first_at
FROM (
    SELECT owner_id, session_id, min(said_at) AS first_at FROM tiermem.messages WHERE forgotten_at IS NULL GROUP BY 1, 2
) said
WHERE s.owner_id = said.owner_id AND s.session_id = said.session_id AND s.created_at <> said.first_at;
DROP INDEX tiermem.sessions_owner_id_seq_idx;
CREATE INDEX ON tiermem.sessions (owner_id, created_at, session_id);
