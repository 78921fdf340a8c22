-- name: find_actors
SELECT named.actor, k.id, k.role, k.name, named.actor LIKE 'token:%' AND NOT EXISTS (
    SELECT FROM tiermem.audit a WHERE a.owner_id = 0 AND a.action = 'key.signed_in' AND a.actor = named.actor
) AS is_user
FROM unnest(:actors::text[]) named (actor) JOIN tiermem.api_keys k ON k.id = split_part(named.actor, 'key:', 2);
