-- name: finish_upgrades
UPDATE tiermem.owners SET upgrades = '{}' WHERE owner_id = :owner_id;
