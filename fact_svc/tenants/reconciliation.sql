-- name: owner_state
SELECT o.guest, o.consent, o.long_term, o.activation, o.upgrades, t.policy::text
FROM tiermem.owners o JOIN tiermem.tenants t ON t.id = o.tenant
WHERE o.owner_id = :owner_id AND NOT o.erased;

-- name: set_owner_state
UPDATE tiermem.owners SET long_term = :long_term, activation = :activation WHERE owner_id = :owner_id;

-- name: pass_over_waiting_messages
UPDATE tiermem.sessions SET extracted_seq = :version, waiting_turns = 0, extract_at = NULL
WHERE owner_id = :owner_id AND extract_at IS NOT NULL;

-- name: rewind_indexing
UPDATE tiermem.jobs SET cursor = 0, lease_token = NULL, held_until = NULL WHERE owner_id = :owner_id AND kind = 'index';

-- name: mark_bygone
UPDATE tiermem.statements s SET bygone = f.faded OR coalesce(f.valid_to <= :now, false)
FROM tiermem.facts f
WHERE s.owner_id = :owner_id AND f.owner_id = s.owner_id AND f.seq = s.fact_seq AND f.admitted;

-- name: all_statements
SELECT * FROM tiermem.statements WHERE owner_id = :owner_id;

-- name: extracted_events
SELECT seq FROM tiermem.events WHERE owner_id = :owner_id AND extracted;

-- name: touch_event
UPDATE tiermem.events SET version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: all_identities
SELECT identity FROM tiermem.profiles WHERE owner_id = :owner_id;
