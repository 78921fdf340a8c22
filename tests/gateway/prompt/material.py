"""Builds what a context is made of, in few words."""

from datetime import UTC, datetime
from itertools import count

from gateway.prompt.context import ContextInput, pack
from gateway.prompt.selection import Needed
from gateway.prompt.templates import ENGLISH
from svc_kit.clock import to_timestamp
from svc_kit.memory.turns import as_turns
from tiermem.internal.v1.fact_pb2 import ProfileFact, UserProfile
from tiermem.internal.v1.session_pb2 import RecentMessage
from tiermem.internal.v1.vector_pb2 import Match
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_FACT, ROLE_ASSISTANT, ROLE_USER, Hit

NOW = datetime(2025, 3, 30, 23, 30, tzinfo=UTC)
_seqs = count(1)


def on(day):
    return to_timestamp(datetime(2025, 3, day, tzinfo=UTC))


def fact(predicate, value, day=1, until=None, pinned=False, **more):
    hit = Hit(kind=KIND_FACT, predicate=predicate, value=value, created_at=on(day), **more)
    standing = predicate in ("allergy", "diet", "constraint", "reply_style")
    match = Match(seq=next(_seqs), hit=hit)
    return ProfileFact(match=match, standing=standing, pinned=pinned, valid_to=until and on(until))


def former(predicate, value, day=1, until=10, **more):
    ended = fact(predicate, value, day, until, outdated=True, **more)
    ended.standing = False
    return ended


def hit_of(known, score=1.0):
    match = Match()
    match.CopyFrom(known.match)
    match.hit.score = score
    return match


def episode(text, day=1, score=1.0, kind=KIND_EPISODE, role=ROLE_USER, **more):
    return Match(seq=next(_seqs), hit=Hit(kind=kind, text=text, score=score, created_at=on(day), role=role, **more))


def reply(text, day=1, **more):
    return episode(text, day, role=ROLE_ASSISTANT, **more)


def talk(*texts):
    """The user's and the assistant's by turns. A reply may be a pair of its text and its summary."""
    return [
        RecentMessage(
            id=f"m{n}",
            role=ROLE_ASSISTANT if n % 2 else ROLE_USER,
            content=text if isinstance(text, str) else text[0],
            summary="" if isinstance(text, str) else text[1],
            created_at=on(5),
        )
        for n, text in enumerate(texts)
    ]


def packed(max_tokens=1000, message="Hello", facts=(), ended=(), recent=(), templates=ENGLISH, zone=UTC, **more):
    wanted = {name: more.pop(name, name != "past") for name in ("constraints", "hits", "profile", "past")}
    material = ContextInput(
        message, Needed(**wanted), UserProfile(facts=facts, ended=ended), turns=as_turns(recent), **more
    )
    return pack(material, max_tokens, templates, zone, NOW)


def text_of(*arguments, **more):
    return packed(*arguments, **more).text()


def memory_lines(*arguments, **more):
    """Without the frame and the date."""
    return text_of(*arguments, **more).partition("</memories>")[0].splitlines()[3:]
