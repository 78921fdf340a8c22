-- name: follow_item
UPDATE tiermem.messages SET used_seqs = array_replace(used_seqs, :old_seq::bigint, :new_seq::bigint)
WHERE owner_id = :owner_id AND :old_seq = ANY(used_seqs);

-- name: render_profile
UPDATE tiermem.profiles SET text = :text, text_seq = :text_seq, version = :version WHERE owner_id = :owner_id AND seq = :seq;

-- name: relationships_to_render
SELECT r.*, a.name AS from_name, b.name AS to_name FROM tiermem.relationships r
JOIN tiermem.profiles a ON a.owner_id = r.owner_id AND a.identity = r.from_identity
JOIN tiermem.profiles b ON b.owner_id = r.owner_id AND b.identity = r.to_identity
WHERE r.owner_id = :owner_id AND (r.seq = :seq OR :identity IN (r.from_identity, r.to_identity));

-- name: render_relationship
UPDATE tiermem.relationships SET text = :text, text_seq = :text_seq, version = :version
WHERE owner_id = :owner_id AND seq = :seq;

-- name: label_of
SELECT p.name AS subject_name, coalesce((
    SELECT r.relation_type FROM tiermem.relationships r
    WHERE r.owner_id = p.owner_id AND r.from_identity = 'me' AND r.to_identity = p.identity AND r.scope IN ('', :scope)
        AND (r.stated OR :trusts_extraction)
    ORDER BY r.scope DESC LIMIT 1
), '') AS relation
FROM tiermem.profiles p WHERE p.owner_id = :owner_id AND p.identity = :subject;

-- name: labels_of_facts
SELECT seq, scope, subject_name, relation FROM tiermem.facts WHERE owner_id = :owner_id AND subject = :subject;

-- name: label_fact
UPDATE tiermem.facts SET subject_name = :subject_name, relation = :relation, version = :version
WHERE owner_id = :owner_id AND seq = :seq;
