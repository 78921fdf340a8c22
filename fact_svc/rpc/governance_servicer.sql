-- name: backlog
SELECT
    count(*) FILTER (WHERE kind = 'index' AND parked_at IS NULL) AS users_to_index,
    count(*) FILTER (WHERE kind = 'extract' AND parked_at IS NULL) AS users_to_extract,
    count(*) FILTER (WHERE kind = 'graph' AND parked_at IS NULL) AS users_to_graph,
    count(parked_at) AS parked
FROM tiermem.jobs WHERE due_at IS NOT NULL;
