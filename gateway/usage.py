"""Tells fact_svc, in the background, which facts were recalled. So a read takes no lock and writes nothing."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from svc_kit.clock import Clock, to_timestamp
from tiermem.errors import TiermemError
from tiermem.internal.v1.fact_pb2 import MarkUsedRequest, Use
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_FACT

if TYPE_CHECKING:
    from tiermem.internal.v1.fact_pb2_grpc import FactServiceAsyncStub

REPORT_EVERY_SECONDS = 5.0
_OWNERS_A_CALL = 200
_CALL_SECONDS = 5.0


class UsageReporter:
    """Nothing is recalled while fact_svc is away, so what waits here can't grow without bound."""

    def __init__(self, facts: "FactServiceAsyncStub", clock: Clock) -> None:
        self._facts = facts
        self._clock = clock
        self._waiting: dict[int, Use] = {}

    def note(self, owner_id: int, matches: Iterable[Match]) -> None:
        if seqs := {match.seq for match in matches if match.hit.kind == KIND_FACT}:
            if earlier := self._waiting.get(owner_id):
                seqs.update(earlier.seqs)
            self._waiting[owner_id] = Use(owner_id=owner_id, seqs=seqs, used_at=to_timestamp(self._clock()))

    async def report(self) -> None:
        while self._waiting and await self.report_for(*islice(self._waiting, _OWNERS_A_CALL)):
            pass

    async def report_for(self, *owner_ids: int) -> bool:
        uses = [self._waiting.pop(owner_id) for owner_id in owner_ids if owner_id in self._waiting]
        try:
            if uses:
                await self._facts.MarkUsed(MarkUsedRequest(uses=uses), timeout=_CALL_SECONDS)
        except TiermemError:
            for use in uses:
                self._waiting.setdefault(use.owner_id, use)
            return False
        return True
