"""What an owner's change feed says of the owner."""

from typing import TYPE_CHECKING

from tiermem.internal.v1.work_pb2 import ReadFeedRequest, ReadFeedResponse

if TYPE_CHECKING:
    from tiermem.internal.v1.work_pb2_grpc import WorkServiceAsyncStub

_PAST_EVERY_VERSION = 2**63 - 1


async def end_of_feed(work: "WorkServiceAsyncStub", owner_id: int) -> ReadFeedResponse:
    """A page with no items: the owner's present version, and whether they are erased or paused."""
    return await work.ReadFeed(ReadFeedRequest(owner_id=owner_id, after_version=_PAST_EVERY_VERSION))
