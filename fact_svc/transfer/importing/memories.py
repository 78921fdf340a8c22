"""Has another product's memories read by the extractor.

Each is stored at once as a note, and as a message that the note rests on. The settled pass then treats that note as it
does a quick fact, but withdraws it only if the facts that it finds say the same.
"""

from collections.abc import Iterable

from fact_svc.messages.storing import Schedule
from fact_svc.transfer.importing.batch import Batch
from fact_svc.transfer.importing.episodes import import_episodes
from svc_kit.memory.policy import may_learn
from svc_kit.memory.vocabulary import IMPORTED_MEMORIES
from tiermem.v1.export_pb2 import ExportedMessage, ExportedStatement, MessageLink
from tiermem.v1.memory_pb2 import ROLE_USER, Message


async def queue_for_extraction(batch: Batch, statements: Iterable[ExportedStatement], schedule: Schedule) -> None:
    """Links each such statement to its new message. One that expires gets none, which would outlive it."""
    writer = batch.writer
    wanted = [
        each for each in statements if each.extract and not (each.HasField("valid_to") or each.HasField("message"))
    ]
    await batch.look_up(each.id for each in wanted)
    new = [each for each in wanted if each.id not in batch.taken and may_learn(writer.policy, each.scope)]
    episodes = {}
    for position, each in enumerate(new):
        message = Message(id=each.id, role=ROLE_USER, content=each.value, metadata=each.metadata)
        if each.HasField("said_at"):
            message.created_at.CopyFrom(each.said_at)
        episodes[position] = ExportedMessage(session_id=IMPORTED_MEMORIES, scope=each.scope, message=message)
    apart = Batch(writer)  # the caller sent no messages, and hears of none
    await import_episodes(apart, episodes, (), schedule)
    for each in (new[position] for position in apart.response.imported):
        each.message.CopyFrom(MessageLink(session_id=IMPORTED_MEMORIES, message_id=each.id))
        each.excerpt = each.value
