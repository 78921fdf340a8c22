"""Wires recall_svc."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from recall_svc.llm import LlmClassifier
from recall_svc.local import LocalClassifier
from recall_svc.needs import Classifier
from recall_svc.servicer import RecallServicer
from svc_kit.clock import Clock, system_clock
from svc_kit.llm.client import ModelClient
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings
from tiermem.internal.v1 import recall_pb2


@asynccontextmanager
async def run(settings: Settings, address: str, clock: Clock = system_clock) -> AsyncIterator[int]:
    async with AsyncExitStack() as stack:
        classifier: Classifier = LocalClassifier()
        if settings.classifier == "llm" and (model := settings.classifier_model):
            client = ModelClient(model)
            stack.push_async_callback(client.close)
            classifier = LlmClassifier(client, model.timeout, fallback=classifier)
        service = recall_pb2.DESCRIPTOR.services_by_name["RecallService"]
        yield await stack.enter_async_context(
            serve(address, {service: RecallServicer(classifier)}, trust=Trust.of(settings))
        )
