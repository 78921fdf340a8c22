ALTER TABLE tiermem.statements ADD COLUMN adds boolean NOT NULL DEFAULT false;

-- The steps of fact_svc/upgrades that the owner's rows still wait for, in order.
ALTER TABLE tiermem.owners ADD COLUMN upgrades text[] NOT NULL DEFAULT '{}';

WITH due AS (
    UPDATE tiermem.owners SET upgrades = upgrades || 'adding_up'::text
    WHERE NOT erased AND owner_id IN (
        SELECT owner_id FROM tiermem.statements WHERE predicate IN ('diet', 'reply_style', 'employer', 'occupation')
    )
    RETURNING owner_id
)
INSERT INTO tiermem.jobs (owner_id, kind, due_at, again_at)
SELECT owner_id, 'sweep', now(), now() FROM due
ON CONFLICT (owner_id, kind) DO UPDATE SET due_at = excluded.due_at, again_at = excluded.again_at;
