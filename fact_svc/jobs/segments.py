"""Segments: stretches of the change feed that vector_svc has read and packed. What is in one is its own affair."""

from collections.abc import Sequence

from fact_svc.jobs import feed
from svc_kit.postgres.connections import Connection, Row
from tiermem.internal.v1.work_pb2 import (
    ReadFeedRequest,
    ReadFeedResponse,
    ReadUnpackedResponse,
    SaveSegmentRequest,
)

# A change to one item costs the packing of its whole segment, and each segment costs a little at every load.
_MOST_ITEMS, _MOST_BYTES = 256, 256 * 1024
# So many passages are read in about 30 ms, which a first search can afford.
_PASSAGES_LEFT_UNPACKED, _BYTES_A_PASSAGE = 100, 400
_PAGE_SEGMENTS, _PAGE_BYTES = 200, 12 * 1024 * 1024


async def read_packed_feed(db: Connection, request: ReadFeedRequest) -> ReadFeedResponse:
    """The segments that follow on from the version, or else the items up to the next segment."""
    after, db = request.after_version, db.bind(format=request.segment_format)
    ahead = await db.rows("segments_ahead", after=after, limit=_PAGE_SEGMENTS)
    if run := _unbroken(feed.within_bytes(ahead, _PAGE_BYTES), after):
        run = _unbroken(await db.rows("segments_between", after=after, until=run[-1]["version"]), after)
    if run:
        return ReadFeedResponse(segments=[row["segment"] for row in run], version=run[-1]["version"], more=True)
    return await feed.read_feed(db, request, ahead[0]["after_version"] if ahead else None)


def _unbroken(segments: Sequence[Row], after: int) -> Sequence[Row]:
    for count, segment in enumerate(segments):
        if segment["after_version"] != after:
            return segments[:count]
        after = segment["version"]
    return segments


async def read_unpacked(db: Connection, segment_format: str) -> ReadUnpackedResponse:
    stretches, passages, first = await db.rows("uncovered_stretches", format=segment_format), 0, None
    for stretch in stretches:
        entries = await feed.entries(db, stretch["after"], stretch["until"], _MOST_ITEMS + 1)
        first = entries if first is None else first
        passages += sum(1 + entry["size"] // _BYTES_A_PASSAGE for entry in entries)
        if passages > _PASSAGES_LEFT_UNPACKED:
            taken, (after, until) = feed.within_bytes(first[:_MOST_ITEMS], _MOST_BYTES), stretches[0].values()
            version = until if until and len(taken) == len(first) else taken[-1]["version"]
            return ReadUnpackedResponse(items=await feed.items_of(db, taken), after_version=after, version=version)
    return ReadUnpackedResponse()


async def save_segment(db: Connection, request: SaveSegmentRequest) -> None:
    """Under the owner's lock. A row that changes leaves its stretch and none enters, so a count tells if one has."""
    after, until = request.after_version, request.version
    if len(await feed.entries(db, after, until, request.items + 1)) == request.items:
        db = db.bind(after=after, until=until, format=request.format)
        await db.run("clear_for_segment")
        await db.run("add_segment", segment=request.segment)
