-- name: get_messages
SELECT * FROM tiermem.messages
WHERE owner_id = :owner_id AND session_id = :session_id AND message_id = ANY(:ids)
ORDER BY seq;

-- name: extract_session_now
UPDATE tiermem.sessions SET extract_at = :now
WHERE owner_id = :owner_id AND session_id = :session_id AND extract_at IS NOT NULL
RETURNING true;

-- name: list_sessions
SELECT s.session_id, s.created_at, kept.last_said_at, kept.message_count, found.match, (
    SELECT left(content, 120) FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.forgotten_at IS NULL
    ORDER BY seq LIMIT 1
) AS opening
FROM tiermem.sessions s, LATERAL (
    SELECT count(*) AS message_count, max(said_at) AS last_said_at FROM tiermem.messages m
    WHERE m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.forgotten_at IS NULL
) kept LEFT JOIN LATERAL (
    SELECT substr(content, greatest(strpos(lower(content), lower(:first_word)) - 40, 1), 160) AS match FROM tiermem.messages m
    WHERE :first_word <> '' AND m.owner_id = s.owner_id AND m.session_id = s.session_id AND m.forgotten_at IS NULL
        AND name || ' ' || content ILIKE ALL(:patterns::text[])
    ORDER BY seq LIMIT 1
) found ON true
WHERE s.owner_id = :owner_id AND (s.created_at, s.session_id) < (:before_time, :before_id) AND kept.message_count > 0
    AND (found.match IS NOT NULL OR s.session_id COLLATE "default" ILIKE ALL(:patterns))
ORDER BY s.created_at DESC, s.session_id DESC LIMIT :limit;

-- name: list_messages
-- It reads two rows past `most_bytes`, so that the page can tell that more follow.
SELECT * FROM (
    SELECT *, sum(octet_length(content)) OVER (ORDER BY seq ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING) AS before
    FROM tiermem.messages
    WHERE owner_id = :owner_id AND session_id = :session_id AND seq > :after AND forgotten_at IS NULL
        AND (cardinality(:patterns::text[]) = 0 OR name || ' ' || content ILIKE ALL(:patterns))
    ORDER BY seq LIMIT :limit
) page
WHERE coalesce(before, 0) <= :most_bytes::bigint
ORDER BY seq;
