"""RecallService: a message in, the tiers that it needs out."""

from recall_svc.needs import Classifier, Depth
from svc_kit.rpc.server import Context
from tiermem.internal.v1.recall_pb2 import ClassifyRequest, ClassifyResponse
from tiermem.v1.memory_pb2 import Recall


class RecallServicer:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    async def Classify(self, request: ClassifyRequest, context: Context) -> ClassifyResponse:
        needs = await self._classifier.classify(request.message)
        return ClassifyResponse(
            recall=Recall(long_term=needs.depth is not Depth.NONE, short_term=needs.session, reason=needs.reason),
            episodes=needs.depth is Depth.EPISODES,
            constraints=needs.constraints,
            follow_up=needs.follow_up,
            past=needs.past,
        )
