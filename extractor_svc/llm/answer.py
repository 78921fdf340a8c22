"""Turns the model's answer into proposals. A doubtful one is passed on, so that the gate says why it goes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from extractor_svc.gate import MAX_VALUE_CHARACTERS
from extractor_svc.llm.pages import Page, is_source
from extractor_svc.proposals import Batch, Extraction, Proposal, Said
from language.text import fold
from svc_kit.llm.client import ModelFailed
from svc_kit.llm.json_model import strict_object
from svc_kit.memory.vocabulary import ME
from svc_kit.telemetry.logs import log

MAX_SUMMARY_CHARACTERS = 500
_MAX_NAME_CHARACTERS = 64
_NO_MESSAGE = -1

_THE_USER = frozenset({ME, "i", "myself", "user", "the user", "我", "我自己", "本人", "用户"})
_MY = re.compile(r"^(?:my |(?:the )?user's |我的|用户的)", re.IGNORECASE)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON's escapes can spell these
_BETWEEN_CLAUSES = re.compile(r"[,;.!?]\s+(?:and |but )?|[，；。！？、\n]\s*|\s+(?:and|but)\s+", re.IGNORECASE)
_ENDING = re.compile(
    r"n't\b|\b(?:not?|never|none|cannot|any ?more|stopped|quit|left|lost|sold|gave up|given up|used to|retired)\b"
    r"|[不没无别戒辞]|退休|卖"
)
_ASKS_TO_REMEMBER = re.compile(r"remember|forget|memori[sz]e|\bnote\b|in mind|\bsave\b|from now on|[记記忘]|以后")


def _storable(text: object) -> object:
    return _UNSTORABLE.sub("\ufffd", text) if isinstance(text, str) else text


_Text = Annotated[str, BeforeValidator(_storable)]


class _Item(BaseModel):
    """Lenient where the meaning is plain, since a server may not hold the model to the schema."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    message: int
    quote: _Text
    subject: _Text = Field(max_length=_MAX_NAME_CHARACTERS)
    predicate: _Text = Field(max_length=_MAX_NAME_CHARACTERS)
    value: _Text
    retracts: bool = False
    adds: bool = False
    claimed: bool = True
    lasting: bool = True
    requested: bool = False
    confidence: float = Field(allow_inf_nan=False)


class _Answer(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    facts: list[Any]
    summary: _Text | None = None


def schema(most_facts: int) -> dict[str, Any]:
    """Every size is bounded, or a small model loops. The predicate is no enum, which would force a wrong one."""

    def text(most: int) -> dict[str, Any]:
        return {"type": "string", "maxLength": most}

    fact = strict_object(
        message={"type": "integer"},
        quote=text(MAX_VALUE_CHARACTERS),  # before the rest, so that the model writes them with its evidence in view
        subject=text(_MAX_NAME_CHARACTERS),
        predicate=text(_MAX_NAME_CHARACTERS),
        value=text(MAX_VALUE_CHARACTERS),
        **{flag: {"type": "boolean"} for flag in ("retracts", "adds", "claimed", "lasting", "requested")},
        confidence={"type": "number"},
    )
    return strict_object(
        facts={"type": "array", "items": fact, "maxItems": most_facts}, summary=text(MAX_SUMMARY_CHARACTERS)
    )


def read(reply: dict[str, Any], page: Page, batch: Batch) -> Extraction:
    wrong_shape = ModelFailed("sent JSON of another shape than was asked for. Try again, or use another model")
    try:
        answer = _Answer.model_validate(reply)
    except ValidationError:
        raise wrong_shape from None
    items = []
    for entry in answer.facts:
        with suppress(ValidationError):
            items.append(_Item.model_validate(entry))
    if answer.facts and not items:
        raise wrong_shape
    if skipped := len(answer.facts) - len(items):
        log.warning("skipped ill-formed facts in the model's answer", skipped=skipped, read=len(items))
    proposals = list(dict.fromkeys(_proposal(item, page, batch) for item in items))
    summary = answer.summary or ""
    return Extraction(
        [_with_own_clause(proposal, proposals) for proposal in proposals],
        "" if summary == batch.summary else summary[:MAX_SUMMARY_CHARACTERS],
    )


def _proposal(item: _Item, page: Page, batch: Batch) -> Proposal:
    source = _source(item, page)
    subject = ME if fold(item.subject) in _THE_USER else _MY.sub("", item.subject)
    predicate = "_".join(item.predicate.lower().split())
    # The gate checks the quote and the value against the user's words. These three claims it would take on trust.
    subject_is_real = subject == ME or _is_mentioned(subject, page, batch)
    ends_all_for_no_reason = item.retracts and not item.value and not _ENDING.search(fold(item.quote))
    requested = item.requested and source is not None and bool(_ASKS_TO_REMEMBER.search(fold(source.text)))
    return Proposal(
        seq=source.seq if source else _NO_MESSAGE,
        subject=subject,
        predicate=predicate,
        value=item.value,
        type=batch.vocabulary[predicate].type,
        confidence=item.confidence,
        quote=item.quote,
        retracts=item.retracts,
        lasting=item.lasting or item.retracts,  # a model may say it of the value that ended, and not of its ending
        claimed=item.claimed and subject_is_real and not ends_all_for_no_reason,
        requested=requested,
        adds=item.adds and batch.vocabulary[predicate].adds == "when_said",
    )


def _source(item: _Item, page: Page) -> Said | None:
    """The passage that the item names; or, since models miscount, the only one that holds its quote."""
    named = page[item.message - 1] if 1 <= item.message <= len(page) else None
    quote = fold(item.quote)
    if named and quote in fold(named.text):
        return named
    holders = [passage for passage in page if quote in fold(passage.text)]
    return holders[0] if len(holders) == 1 and is_source(holders[0]) else named


def _is_mentioned(subject: str, page: Page, batch: Batch) -> bool:
    places = [
        *(f"{passage.name} {passage.text}" for passage in page),
        *(f"{fact.subject} {fact.value}" for fact in batch.known),
    ]
    return any(fold(subject) in fold(place) for place in places)


def _with_own_clause(proposal: Proposal, proposals: Sequence[Proposal]) -> Proposal:
    """Models quote whole sentences, and a fact that is forgotten must not live on in the quote of another."""
    value, quote = fold(proposal.value), fold(proposal.quote)
    others = {fold(other.value) for other in proposals if other.seq == proposal.seq}
    if not value or value not in quote or not any(other in quote and other not in value for other in others):
        return proposal
    clauses = (clause for clause in _BETWEEN_CLAUSES.split(proposal.quote) if value in fold(clause))
    return replace(proposal, quote=next(clauses, proposal.value))
