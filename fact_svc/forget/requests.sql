-- name: facts_stated_in
SELECT * FROM tiermem.facts
WHERE owner_id = :owner_id
    AND seq IN (SELECT fact_seq FROM tiermem.statements WHERE owner_id = :owner_id AND message_seq = ANY(:seqs));

-- name: facts_with_their_words
SELECT f.seq, f.subject, f.predicate, f.value, f.scope,
    f.admitted AND (f.valid_to IS NULL OR f.valid_to > :now) OR f.decide_by IS NOT NULL AS is_current,
    coalesce(string_agg(t.excerpt, ' '), '') AS excerpts,
    coalesce(array_agg(DISTINCT m.name) FILTER (WHERE m.name <> ''), '{}') AS speakers
FROM tiermem.facts f
LEFT JOIN tiermem.statements t ON t.owner_id = f.owner_id AND t.fact_seq = f.seq
LEFT JOIN tiermem.messages m ON m.owner_id = t.owner_id AND m.seq = t.message_seq
WHERE f.owner_id = :owner_id GROUP BY f.owner_id, f.seq ORDER BY f.seq;

-- name: last_user_messages
-- A tombstone has no name, and may be anyone's.
SELECT seq, name, content, stored_at, forgotten_at FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND role = 'user' AND (:speaker = '' OR name IN ('', :speaker))
ORDER BY seq DESC LIMIT 2;

-- name: has_other_speakers
SELECT EXISTS (SELECT FROM tiermem.messages WHERE owner_id = :owner_id AND role = 'user' AND name NOT IN ('', :speaker));

-- name: messages_of_speaker
SELECT seq FROM tiermem.messages WHERE owner_id = :owner_id AND role = 'user' AND name = :speaker AND scope IN ('', :scope);
