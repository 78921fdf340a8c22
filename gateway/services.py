"""What the gateway's handlers work with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from gateway.usage import UsageReporter
from svc_kit.clock import Clock
from svc_kit.model_client import ModelClient
from svc_kit.settings import Settings

if TYPE_CHECKING:
    from tiermem.internal.v1.extractor_pb2_grpc import ExtractorServiceAsyncStub
    from tiermem.internal.v1.fact_pb2_grpc import (
        CircleServiceAsyncStub,
        FactServiceAsyncStub,
        GovernanceServiceAsyncStub,
    )
    from tiermem.internal.v1.recall_pb2_grpc import RecallServiceAsyncStub
    from tiermem.internal.v1.session_pb2_grpc import SessionServiceAsyncStub
    from tiermem.internal.v1.vector_pb2_grpc import VectorServiceAsyncStub


@dataclass(frozen=True)
class Services:
    settings: Settings
    clock: Clock
    facts: "FactServiceAsyncStub"
    governance: "GovernanceServiceAsyncStub"
    circle: "CircleServiceAsyncStub"
    sessions: "SessionServiceAsyncStub"
    recall: "RecallServiceAsyncStub"
    vectors: "VectorServiceAsyncStub"
    extractor: "ExtractorServiceAsyncStub"
    model: ModelClient | None
    usage: UsageReporter
