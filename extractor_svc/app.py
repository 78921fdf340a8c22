"""Wires extractor_svc."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from extractor_svc.graph.projection import Projection
from extractor_svc.graph.store import open_graph
from extractor_svc.learning import Learner
from extractor_svc.llm import LlmExtractor
from extractor_svc.local import AheadOfModel, LocalExtractor, WithFallback
from extractor_svc.maintenance import Maintenance
from extractor_svc.passes import Passes
from extractor_svc.proposals import Extractor
from extractor_svc.servicer import ExtractorServicer
from svc_kit.clock import Clock, system_clock
from svc_kit.jobs.worker import Worker, ticking
from svc_kit.llm.client import ModelClient
from svc_kit.rpc.channels import connect
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings
from tiermem.internal.v1 import extractor_pb2, work_pb2
from tiermem.internal.v1.session_pb2_grpc import SessionServiceStub
from tiermem.internal.v1.work_pb2_grpc import WorkServiceStub

_TICK_SECONDS = 1.0
_QUICK_TICK_SECONDS = 0.25  # an idle tick is one look into an index
_LOCAL_BATCH, _LLM_BATCH, _QUICK_BATCH = 200, 40, 20  # messages


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    """It has no use for the clock: fact_svc says what is due."""
    trust = Trust.of(settings)
    async with AsyncExitStack() as stack:
        to_facts = await stack.enter_async_context(connect("fact_svc", settings.fact_address, trust))
        to_sessions = await stack.enter_async_context(connect("session_svc", settings.session_address, trust))
        work, sessions = WorkServiceStub(to_facts), SessionServiceStub(to_sessions)

        local, extractor, batch_size = await _extractors(settings, stack)
        maintenance = Maintenance(work, sessions)
        quick = Worker(work, work_pb2.JOB_KIND_QUICK_EXTRACT, Learner(work, sessions, local, _QUICK_BATCH).read_quickly)
        settled = Worker(work, work_pb2.JOB_KIND_EXTRACT, Learner(work, sessions, extractor, batch_size).settle)
        extraction = Passes(settled, quick)
        workers: list[Worker[Any]] = [
            settled,
            Worker(work, work_pb2.JOB_KIND_PURGE, maintenance.purge),
            Worker(work, work_pb2.JOB_KIND_SWEEP, maintenance.sweep),
        ]
        projection = None
        if settings.neo4j_uri:
            projection = Projection(work, await stack.enter_async_context(open_graph(settings.neo4j_uri, settings)))
            workers.append(Worker(work, work_pb2.JOB_KIND_GRAPH, projection.run))
        for worker in (quick, *workers):
            stack.push_async_callback(worker.close)
        await stack.enter_async_context(ticking(_TICK_SECONDS, *(worker.tick for worker in workers)))
        await stack.enter_async_context(ticking(_QUICK_TICK_SECONDS, quick.tick))

        service = extractor_pb2.DESCRIPTOR.services_by_name["ExtractorService"]
        yield await stack.enter_async_context(
            serve(address, {service: ExtractorServicer(extraction, projection)}, trust=trust)
        )


async def _extractors(settings: Settings, stack: AsyncExitStack) -> tuple[Extractor, Extractor, int]:
    """That of the quick pass, that of the settled pass, and the size of the latter's batches."""
    local = await asyncio.to_thread(LocalExtractor)
    if settings.extractor_model:
        client = ModelClient(settings.extractor_model)
        stack.push_async_callback(client.close)
        model = LlmExtractor(client, settings.extractor_llm_context_tokens)
        return AheadOfModel(local), WithFallback(model, local), _LLM_BATCH
    return local, local, _LOCAL_BATCH
