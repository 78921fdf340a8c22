-- name: get_reply
SELECT reply FROM tiermem.requests
WHERE owner_id = :owner_id AND tenant = :tenant AND method = :method AND request_id = :request_id;

-- name: keep_reply
WITH expired AS (DELETE FROM tiermem.requests WHERE owner_id = :owner_id AND created_at < :keep_from)
INSERT INTO tiermem.requests (owner_id, tenant, method, request_id, reply, created_at)
VALUES (:owner_id, :tenant, :method, :request_id, :reply, :now);
