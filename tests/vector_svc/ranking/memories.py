"""Builds items and requests for the ranking tests."""

from datetime import UTC, datetime

from svc_kit.clock import to_timestamp
from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.internal.v1.work_pb2 import FactState, Item
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_EVENT, KIND_FACT, ROLE_ASSISTANT, ROLE_USER, Hit
from tiermem.v1.memory_service_pb2 import SearchRequest
from vector_svc.embedding.calibration import AS_THEY_ARE
from vector_svc.ranking import UserIndex, query_texts, segment_of, texts_to_embed

NOW = datetime(2025, 6, 18, 12, tzinfo=UTC)  # a Wednesday


def at(text):
    return to_timestamp(datetime.fromisoformat(text).replace(tzinfo=UTC))


def said(text, *, when="2025-01-10", session="s", role=ROLE_USER, time_zone="", **fields):
    hit = Hit(kind=KIND_EPISODE, text=text, created_at=at(when), session_id=session, role=role, **fields)
    return Item(hit=hit, time_zone=time_zone)


def replied(text, **fields):
    return said(text, role=ROLE_ASSISTANT, **fields)


def fact(text, *, when="2025-01-10", until=None, single="", sessions=(), **fields):
    predicate = single or fields.get("predicate", "")
    state = FactState(subject="me", predicate=predicate, single=bool(single), valid_to=at(until) if until else None)
    return Item(hit=Hit(kind=KIND_FACT, text=text, created_at=at(when), **fields), fact=state, session_ids=sessions)


def event(text, *, when="2025-01-10", **fields):
    return Item(hit=Hit(kind=KIND_EVENT, text=text, created_at=at(when), **fields))


def numbered(items):
    """Copies with a seq from 1 up, and a message id to match."""
    copies = []
    for seq, item in enumerate(items, 1):
        copy = Item()
        copy.CopyFrom(item)
        copy.seq, copy.hit.message_id = seq, f"m{seq}"
        copies.append(copy)
    return copies


def request(query, *, limit=10, **fields):
    own = {name: fields.pop(name) for name in list(fields) if name in FindRequest.DESCRIPTOR.fields_by_name}
    return FindRequest(search=SearchRequest(query=query, limit=limit, **fields), **own)


class Memory:
    """An index of these items, which has vectors only if it is given `encode`."""

    def __init__(self, items, encode=None):
        self.index, self.encode, self.items = UserIndex(), encode, numbered(items)
        self.index.apply(segment_of(self.items))
        if encode:
            self.index.set_vectors({item.seq: encode(texts_to_embed(item)) for item in self.items})

    def matches(self, query, **fields):
        asked = request(query, **fields)
        texts = query_texts(asked)
        return self.index.search(asked, AS_THEY_ARE.embedded(texts, self.encode(texts)) if self.encode else None, NOW)

    def texts(self, query, **fields):
        return [match.hit.text for match in self.matches(query, **fields)]
