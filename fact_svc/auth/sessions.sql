-- name: add_sign_out
WITH lapsed AS (DELETE FROM tiermem.sign_outs WHERE created_at < :keep_from)
INSERT INTO tiermem.sign_outs AS s (token_id, keep_links, created_at) VALUES (:token_id, :keep_links, :now)
ON CONFLICT (token_id) DO UPDATE SET keep_links = s.keep_links AND excluded.keep_links;
