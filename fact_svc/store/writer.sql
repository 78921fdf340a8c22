-- name: lock_owner
-- A replica that hangs while it holds the lock loses it, or the user could never be written to again.
SELECT o.tenant, o.version, o.guest, o.consent, o.long_term, o.activation, o.upgrades, t.policy::text,
    set_config('idle_in_transaction_session_timeout', '30s', true)
FROM tiermem.owners o JOIN tiermem.tenants t ON t.id = o.tenant
WHERE o.owner_id = :owner_id AND NOT o.erased
FOR NO KEY UPDATE OF o;

-- name: begin_trial
SAVEPOINT trial;

-- name: undo_trial
ROLLBACK TO trial;

-- name: finish_write
WITH raised AS (UPDATE tiermem.owners SET version = :version WHERE owner_id = :owner_id)
INSERT INTO tiermem.jobs AS j (owner_id, kind, due_at, again_at)
SELECT :owner_id, kind, due, due FROM unnest(:kinds::text[], :dues::timestamptz[]) AS wanted (kind, due)
ON CONFLICT (owner_id, kind) DO UPDATE
SET due_at = least(j.due_at, excluded.due_at), again_at = least(j.again_at, excluded.again_at);

-- name: add_change
INSERT INTO tiermem.changes (
    owner_id, seq, entity_type, entity_id, field_name, old_value, new_value, replaced_id, changed_at, actor,
    cause_seq, write_seq, circumstances, provisional
) VALUES (
    :owner_id, :seq, :entity_type, :entity_id, :field_name, :old_value, :new_value, :replaced_id, :now, :actor,
    :cause_seq, :write_seq, :circumstances, :provisional
);

-- name: delete_facts
WITH gone AS (DELETE FROM tiermem.facts WHERE owner_id = :owner_id AND seq = ANY(:seqs) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: delete_events
WITH gone AS (DELETE FROM tiermem.events WHERE owner_id = :owner_id AND seq = ANY(:seqs) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: delete_profiles
WITH gone AS (DELETE FROM tiermem.profiles WHERE owner_id = :owner_id AND seq = ANY(:seqs) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: delete_relationships
WITH gone AS (DELETE FROM tiermem.relationships WHERE owner_id = :owner_id AND seq = ANY(:seqs) RETURNING id)
INSERT INTO tiermem.spent_ids SELECT :owner_id, id FROM gone ON CONFLICT DO NOTHING;

-- name: add_tombstone
INSERT INTO tiermem.tombstones (owner_id, seq, version, kind) VALUES (:owner_id, :seq, :version, :kind);
