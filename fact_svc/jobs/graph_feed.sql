-- name: graph_entries
-- One statement, so that the page is of one moment.
SELECT o.version AS owner_version, o.erased, o.long_term, o.tenant, u.user_id, entry.*
FROM tiermem.owners o LEFT JOIN tiermem.users u USING (owner_id) LEFT JOIN LATERAL (
    (
        SELECT 'people' AS kind, seq, version, 0::bigint AS from_key, 0::bigint AS to_key,
            jsonb_build_object('identity', identity, 'name', name, 'bio', bio) AS properties
        FROM tiermem.profiles WHERE owner_id = :owner_id AND version > :after
        ORDER BY version LIMIT :limit
    ) UNION ALL (
        SELECT 'relationships', r.seq, r.version, a.seq, b.seq, jsonb_build_object(
            'id', r.id, 'type', r.relation_type, 'strength', r.strength, 'note', r.note, 'scope', r.scope
        )
        FROM tiermem.relationships r
        JOIN tiermem.profiles a ON a.owner_id = r.owner_id AND a.identity = r.from_identity
        JOIN tiermem.profiles b ON b.owner_id = r.owner_id AND b.identity = r.to_identity
        WHERE r.owner_id = :owner_id AND r.version > :after
        ORDER BY r.version LIMIT :limit
    ) UNION ALL (
        SELECT
            CASE WHEN f.admitted AND NOT f.faded AND coalesce(f.valid_to > :now, true) THEN 'facts' END,
            f.seq, f.version, p.seq, 0, jsonb_build_object(
                'id', f.id, 'predicate', f.predicate, 'value', f.value, 'type', f.type, 'scope', f.scope,
                'confidence', f.confidence, 'valid_from', extract(epoch FROM f.valid_from),
                'valid_to', extract(epoch FROM f.valid_to)
            )
        FROM tiermem.facts f JOIN tiermem.profiles p ON p.owner_id = f.owner_id AND p.identity = f.subject
        WHERE f.owner_id = :owner_id AND f.version > :after
        ORDER BY f.version LIMIT :limit
    ) UNION ALL (
        SELECT NULL, seq, version, 0, 0, NULL FROM tiermem.tombstones
        WHERE owner_id = :owner_id AND version > :after
        ORDER BY version LIMIT :limit
    )
    ORDER BY version LIMIT :limit
) entry ON true
WHERE o.owner_id = :owner_id
ORDER BY entry.version;
