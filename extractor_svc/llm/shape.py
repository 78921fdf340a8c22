"""The shape of the model's answer: the schema that it is asked for, and the looser one that is accepted."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from extractor_svc.gate import MAX_VALUE_CHARACTERS
from svc_kit.llm.client import ModelFailed
from svc_kit.llm.json_model import strict_object
from svc_kit.telemetry.logs import log

MAX_SUMMARY_CHARACTERS = 500
_MAX_NAME_CHARACTERS = 64
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON's escapes can spell these

EventKind = Literal["happened", "planned", "moved", "cancelled"]


def _storable(text: object) -> object:
    return _UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text


_Text = Annotated[str, BeforeValidator(_storable)]
_Name = Annotated[_Text, Field(max_length=_MAX_NAME_CHARACTERS)]
_Optional = Annotated[_Text, BeforeValidator(lambda text: text or "")]


class Entry(BaseModel):
    """Lenient where the meaning is plain, since a server may not hold the model to the schema."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    message: int


class FactEntry(Entry):
    quote: _Text
    subject: _Name
    predicate: _Name
    value: _Text
    purpose: _Optional = ""
    begins: _Optional = ""
    ends: _Optional = ""
    retracts: bool = False
    adds: bool = False
    claimed: bool = True
    lasting: bool = True
    requested: bool = False
    confidence: float = Field(allow_inf_nan=False)


class PersonEntry(Entry):
    name: _Name
    relation: _Name


class EventEntry(Entry):
    quote: _Text = Field(max_length=MAX_VALUE_CHARACTERS)
    kind: EventKind
    plan: _Optional = ""
    date: _Optional = ""
    own: bool = True
    milestone: bool = False


class _Lists(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    facts: list[Any]
    people: list[Any] | None = None
    events: list[Any] | None = None
    summary: _Optional = ""


@dataclass(frozen=True)
class Answer:
    facts: list[FactEntry]
    people: list[PersonEntry]
    events: list[EventEntry]
    summary: str


def schema(most: int) -> dict[str, Any]:
    """Every size is bounded, or a small model loops. The predicate is no enum, which would force a wrong one."""

    def text(longest: int) -> dict[str, Any]:
        return {"type": "string", "maxLength": longest}

    def entries(**fields: dict[str, Any]) -> dict[str, Any]:
        return {"type": "array", "items": strict_object(message={"type": "integer"}, **fields), "maxItems": most}

    words, name, day, flag = text(MAX_VALUE_CHARACTERS), text(_MAX_NAME_CHARACTERS), text(10), {"type": "boolean"}
    return strict_object(
        facts=entries(
            quote=words,  # before the rest, so that the model writes them with its evidence in view
            subject=name,
            predicate=name,
            value=words,
            purpose=name,
            begins=day,
            ends=day,
            **dict.fromkeys(("retracts", "adds", "claimed", "lasting", "requested"), flag),
            confidence={"type": "number"},
        ),
        people=entries(name=name, relation=name),
        events=entries(
            quote=words,
            kind={"type": "string", "enum": list(get_args(EventKind))},
            plan=words,
            date=day,
            own=flag,
            milestone=flag,
        ),
        summary=text(MAX_SUMMARY_CHARACTERS),
    )


def parse(reply: dict[str, Any]) -> Answer:
    wrong_shape = ModelFailed("sent JSON of another shape than was asked for. Try again, or use another model")
    try:
        lists = _Lists.model_validate(reply)
    except ValidationError:
        raise wrong_shape from None
    facts = _well_formed(FactEntry, lists.facts)
    if lists.facts and not facts:
        raise wrong_shape
    people, events = _well_formed(PersonEntry, lists.people or ()), _well_formed(EventEntry, lists.events or ())
    return Answer(facts, people, events, lists.summary[:MAX_SUMMARY_CHARACTERS])


_Entry = TypeVar("_Entry", bound=Entry)


def _well_formed(kind: type[_Entry], entries: Iterable[Any]) -> list[_Entry]:
    read, count = [], 0
    for entry in entries:
        count += 1
        with suppress(ValidationError):
            read.append(kind.model_validate(entry))
    if skipped := count - len(read):
        log.warning("skipped ill-formed entries in the model's answer", skipped=skipped, read=len(read))
    return read
