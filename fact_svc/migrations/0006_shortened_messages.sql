-- A message may lose sentences, or a secret. Each such edit is a revision, which search indexes anew.
ALTER TABLE tiermem.messages ADD revision integer NOT NULL DEFAULT 0, ADD edited_at timestamptz;
CREATE INDEX ON tiermem.messages (owner_id, session_id, edited_at) WHERE edited_at IS NOT NULL;

-- It named a value that was forgotten while it waited for extraction, so nothing is learned from it under these.
ALTER TABLE tiermem.messages ADD barred_predicates text[] NOT NULL DEFAULT '{}';

-- Keyed fingerprints of the last secrets that were taken out of its messages, by which a repeat of one is known.
ALTER TABLE tiermem.sessions ADD secret_marks bytea[] NOT NULL DEFAULT '{}';
