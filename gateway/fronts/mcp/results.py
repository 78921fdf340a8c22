"""What the tools give back. An agent reads the descriptions."""

from collections.abc import Collection
from datetime import UTC
from typing import Self

from pydantic import BaseModel, Field

from tiermem._fields import enum_words
from tiermem.v1 import memory_pb2


class Found(BaseModel):
    kind: str = Field(description="fact, episode (a past message), event, profile or relationship")
    text: str
    date: str = Field(description="When it was said, or began to hold")
    speaker: str | None = Field(description="Who said an episode")
    outdated: bool = Field(description="What it states has since been replaced, so don't act on it")
    fact_id: str | None = Field(description="For correct and forget. Only a fact has one")
    value: str | None = Field(description="The part of a fact that correct replaces")
    user: str = Field(description="Whose memory it is in")
    read_only: bool = Field(description="It is in a shared memory, which you can't change")

    @classmethod
    def of(cls, hit: memory_pb2.Hit, also_read: Collection[str]) -> Self:
        return cls(
            kind=enum_words(memory_pb2.Kind.DESCRIPTOR)[hit.kind],
            text=hit.text,
            date=hit.created_at.ToDatetime(UTC).date().isoformat(),
            speaker=hit.name or enum_words(memory_pb2.Role.DESCRIPTOR).get(hit.role),
            outdated=hit.outdated,
            fact_id=hit.id if hit.kind == memory_pb2.KIND_FACT else None,
            value=hit.value or None,
            user=hit.user,
            read_only=hit.user in also_read,
        )


class Results(BaseModel):
    memories: list[Found]
    incomplete: bool = Field(description="Part of the memory was away, so there may be more")


class Fact(BaseModel):
    fact_id: str
    text: str
    value: str = Field(description="The part that correct replaces")
    status: str = Field(description="Only an active fact is recalled. A candidate waits for the user to confirm it")

    @classmethod
    def of(cls, fact: memory_pb2.Fact) -> Self:
        status = enum_words(memory_pb2.FactStatus.DESCRIPTOR)[fact.status]
        return cls(fact_id=fact.id, text=fact.text, value=fact.value, status=status)


class Facts(BaseModel):
    facts: list[Fact]
    next_page: str | None


class Erased(BaseModel):
    facts: list[Fact]
    messages: int = Field(description="With no facts and no messages, no single memory matched: nothing was erased")


class Briefing(BaseModel):
    text: str
    incomplete: bool = Field(description="Part of the memory was away or did not fit, so there may be more")
