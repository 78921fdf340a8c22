"""Wires vector_svc together."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from svc_kit.clock import Clock, system_clock
from svc_kit.jobs.worker import Worker, ticking
from svc_kit.rpc.channels import connect
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import PREFIX, Settings, SetupError
from tiermem.internal.v1 import vector_pb2, work_pb2, work_pb2_grpc
from vector_svc.embedding.choice import lanes_for

_TICK_SECONDS = 0.25
# While a thread builds an index, the event loop waits this long for the GIL after each system call. Default: 5 ms.
_SWITCH_SECONDS = 0.0005
_JOBS_AT_ONCE = 16  # far more than the lanes, so that a small job is seldom left in the queue behind large ones


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    if not settings.milvus_uri:
        raise SetupError(f"{PREFIX}MILVUS_URI is not set. Set it to a Milvus, as http://host:19530.")
    trust = Trust.of(settings)
    # The model and pymilvus take a second or more each, so they load side by side and off the event loop.
    lanes, _ = await asyncio.gather(asyncio.to_thread(lanes_for, settings), asyncio.to_thread(_load_search))
    from vector_svc.finder import Finder
    from vector_svc.indexer import Indexer
    from vector_svc.indexes import Indexes
    from vector_svc.servicer import VectorServicer
    from vector_svc.store import VectorStore

    async with AsyncExitStack() as stack:
        stack.callback(lanes.close)
        stack.callback(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(_SWITCH_SECONDS)
        channel = await stack.enter_async_context(connect("fact_svc", settings.fact_address, trust))
        work = work_pb2_grpc.WorkServiceStub(channel)
        token = settings.milvus_token.get_secret_value() if settings.milvus_token else ""
        store = VectorStore(settings.milvus_uri, token, lanes, work)
        stack.callback(store.close)
        stack.callback(asyncio.create_task(store.watch()).cancel)
        indexes = Indexes(work, store, settings.index_cache_mb * 2**20)
        stack.push_async_callback(indexes.close)
        indexer = Indexer(indexes, store, lanes, work)
        worker = Worker[None](work, work_pb2.JOB_KIND_INDEX, indexer.run, at_once=_JOBS_AT_ONCE)
        stack.push_async_callback(worker.close)

        async def work_off_jobs() -> None:
            indexes.drop_idle()
            if store.usable:  # otherwise they are left to a replica that can do them
                await worker.tick()

        async def has_started() -> bool:
            # It stays healthy through a later outage of Milvus, in which it still answers by keywords.
            return store.has_answered

        await stack.enter_async_context(ticking(_TICK_SECONDS, work_off_jobs))
        servicer = VectorServicer(Finder(indexes, store, lanes, work, clock), worker, store, indexes, lanes)
        service = vector_pb2.DESCRIPTOR.services_by_name["VectorService"]
        yield await stack.enter_async_context(serve(address, {service: servicer}, trust=trust, probe=has_started))


def _load_search() -> None:
    from vector_svc.finder import warm_up

    warm_up()
