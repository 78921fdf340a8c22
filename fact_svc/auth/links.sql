-- name: spend_link
-- Of two replicas at once, one inserts the row. It is the tenant's, and says nothing of the user.
WITH lapsed AS (
    DELETE FROM tiermem.requests
    WHERE owner_id = 0 AND tenant = :tenant AND method = 'RedeemLink' AND created_at < :keep_from
)
INSERT INTO tiermem.requests (owner_id, tenant, method, request_id, reply, created_at)
VALUES (0, :tenant, 'RedeemLink', :link_id, '', :now) ON CONFLICT DO NOTHING
RETURNING true;
