-- name: segments_ahead
SELECT after_version, version, octet_length(segment) AS size FROM tiermem.segments
WHERE owner_id = :owner_id AND version > :after AND after_version >= :after AND format = :format
ORDER BY version LIMIT :limit;

-- name: segments_between
SELECT after_version, version, segment FROM tiermem.segments
WHERE owner_id = :owner_id AND version > :after AND version <= :until AND format = :format
ORDER BY version;

-- name: uncovered_stretches
-- The last has no end.
SELECT * FROM (
    SELECT coalesce(lag(version) OVER (ORDER BY version), 0) AS after, after_version AS until FROM (
        SELECT after_version, version FROM tiermem.segments WHERE owner_id = :owner_id AND format = :format
        UNION ALL SELECT NULL, NULL
    ) covered
) stretches
WHERE until IS NULL OR after < until
ORDER BY after;

-- name: clear_for_segment
DELETE FROM tiermem.segments
WHERE owner_id = :owner_id AND (format <> :format OR version > :after AND after_version < :until);

-- name: add_segment
INSERT INTO tiermem.segments (owner_id, after_version, version, format, segment)
VALUES (:owner_id, :after, :until, :format, :segment);
