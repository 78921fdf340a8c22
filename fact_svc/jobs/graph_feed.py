"""The change feed, as the graph needs it: people, their relationships, and their active facts."""

from svc_kit.postgres.connections import Connection
from svc_kit.postgres.paging import LAST_SEQ
from tiermem.internal.v1.work_pb2 import GraphPage, ReadGraphFeedRequest

_PAGE_ITEMS = 200


async def read_graph_feed(db: Connection, request: ReadGraphFeedRequest) -> GraphPage:
    rows = await db.rows("graph_entries", after=request.after_version, limit=_PAGE_ITEMS)
    if not rows or rows[0]["erased"]:
        return GraphPage(owner_version=LAST_SEQ, hidden=True)
    owner = rows[0]
    if not owner["long_term"]:
        return GraphPage(owner_version=owner["owner_version"], hidden=True)
    page = GraphPage(
        version=rows[-1]["version"] if len(rows) == _PAGE_ITEMS else owner["owner_version"],
        owner_version=owner["owner_version"],
        tenant=owner["tenant"],
        user=owner["user_id"],
    )
    for row in rows:
        if row["kind"]:
            keys = {"key": row["seq"], "from_key": row["from_key"], "to_key": row["to_key"]}
            getattr(page, row["kind"]).add(**keys, properties=row["properties"])
        elif row["seq"]:
            page.removed_keys.append(row["seq"])
    return page
