"""What a recall would find once something is forgotten, worked out from a dry run."""

from collections.abc import Iterable, Iterator

from tiermem.internal.v1.fact_pb2 import Opened
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import Forgotten


def opened_without(opened: Opened, forgotten: Forgotten) -> Opened:
    after, ids = Opened.FromString(opened.SerializeToString()), _ids(forgotten)
    after.forgotten_message_ids.extend(each.message_id for each in forgotten.messages)
    for facts in (after.profile.facts, after.profile.ended):
        for place in reversed([place for place, each in enumerate(facts) if each.match.hit.id in ids]):
            del facts[place]
    return after


def matches_without(matches: Iterable[Match], forgotten: Forgotten) -> Iterator[Match]:
    ids = _ids(forgotten)
    left = {(each.session_id, each.message_id): "" for each in forgotten.messages}
    left |= {(each.session_id, each.message_id): each.left for each in forgotten.passages}
    for match in matches:
        text = left.get((match.hit.session_id, match.hit.message_id), match.hit.text)
        if text and match.hit.id not in ids:
            kept = Match.FromString(match.SerializeToString())
            kept.hit.text = text
            yield kept


def _ids(forgotten: Forgotten) -> set[str]:
    ids = {each.id for each in forgotten.facts} | {each.identity for each in forgotten.people}
    return ids | {each.id for each in forgotten.events} | {each.id for each in forgotten.relationships}
