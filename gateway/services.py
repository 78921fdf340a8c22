"""What the gateway's handlers work with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gateway.overload.search_queue import SearchQueue
from gateway.usage import UsageReporter
from svc_kit.llm.client import ModelClient
from svc_kit.memory.request_context import MemoryServices
from svc_kit.settings import Settings

if TYPE_CHECKING:
    from tiermem.internal.v1.extractor_pb2_grpc import ExtractorServiceAsyncStub
    from tiermem.internal.v1.fact_pb2_grpc import GovernanceServiceAsyncStub
    from tiermem.internal.v1.recall_pb2_grpc import RecallServiceAsyncStub
    from tiermem.internal.v1.shop_pb2_grpc import ShopperServiceAsyncStub


@dataclass(frozen=True)
class Services(MemoryServices):
    settings: Settings
    governance: "GovernanceServiceAsyncStub"
    recall: "RecallServiceAsyncStub"
    extractor: "ExtractorServiceAsyncStub"
    shop: "ShopperServiceAsyncStub"
    model: ModelClient | None
    usage: UsageReporter
    search_queue: SearchQueue
