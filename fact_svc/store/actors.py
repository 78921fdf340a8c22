"""Who stands behind the `actor` of an entry in the change log or the audit list."""

from collections.abc import Iterable

from svc_kit.postgres.connections import Connection
from tiermem.v1.memory_pb2 import ACTOR_ROLE_ADMIN, ACTOR_ROLE_USER, Actor, ActorRole


def actor_role(key_role: str) -> ActorRole.ValueType:
    return ACTOR_ROLE_ADMIN if key_role == "bootstrap" else ActorRole.Value(f"ACTOR_ROLE_{key_role.upper()}")


async def find_actors(db: Connection, actors: Iterable[str], reader: ActorRole.ValueType) -> dict[str, Actor]:
    """Those that are keys or tokens. A key's name may be a person's, so only an admin reads it."""
    return {
        row["actor"]: Actor(
            role=ACTOR_ROLE_USER if row["is_user"] else actor_role(row["role"]),
            key_id=row["id"],
            key_name=row["name"] if reader == ACTOR_ROLE_ADMIN else "",
        )
        for row in await db.rows("find_actors", actors=list(set(actors)))
    }
