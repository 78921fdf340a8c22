-- A value's key is now the same in both Chinese scripts, and for a word and its plural however that is formed.
WITH due AS (
    UPDATE tiermem.owners SET upgrades = upgrades || 'value_keys'::text
    WHERE NOT erased AND owner_id IN (SELECT owner_id FROM tiermem.statements)
    RETURNING owner_id
)
INSERT INTO tiermem.jobs (owner_id, kind, due_at, again_at)
SELECT owner_id, 'sweep', now(), now() FROM due
ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = excluded.due_at, again_at = excluded.again_at;
