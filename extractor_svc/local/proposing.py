"""Makes proposals of the reader's spans: whose each is, what it rests on, and whether the user claims it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extractor_svc.local.days_ahead import dated
from extractor_svc.local.grounds import is_grounded
from extractor_svc.local.holders import holder_of, people_in
from extractor_svc.local.known import DOUBTED, Known
from extractor_svc.local.named_slots import favorite_named, tenants_values
from extractor_svc.local.passages import Turn
from extractor_svc.local.plausibility import as_meant, is_plausible, speaks_of_allergy
from extractor_svc.local.quotes import quote_of
from extractor_svc.local.states import states_in
from extractor_svc.proposals import Batch, Name, Proposal
from language.reader.labels import FAVORITE, PERSON
from language.reader.spans import Span
from language.voice import Stretch
from svc_kit.memory.vocabulary import ME

MOST_VALUES = 40
"""Of one message."""
_SUREST = 0.9  # so that saying a thing again can still raise it
_ONE_EACH, _CLEARLY = ("name", "age", "birthday", "city", "hometown"), 0.1
_UNGROUNDED = 0.3  # too low even for a candidate
_SURE_NAME = 0.5
_LISTS = re.compile(r"[,，、]? ?(?:and|&|和|跟)? ?", re.IGNORECASE)
_NEAR = 200  # characters on each side of a value


class Proposer:
    """It takes a batch's turns in their order, and keeps track of what they have said."""

    def __init__(self, batch: Batch) -> None:
        self.proposals: list[Proposal] = []
        self.names: list[Name] = []
        self._vocabulary = batch.vocabulary
        self._known = Known(batch.known, batch.vocabulary)
        self._last_person = ""

    def take(self, turn: Turn, found: Sequence[Span]) -> None:
        text = turn.message.text
        own = tenants_values(text, self._vocabulary, [(at, at + len(each.text)) for at, each in turn.passages])
        states = [span.moved(at) for at, each in turn.passages for span in states_in(each.text)]
        plausible = [
            as_meant(each, _source_of(each, turn))
            for each in (*own, *found, *states)
            if is_plausible(each, _source_of(each, turn))
        ]
        spans = _with_favorites_joined(_surest(plausible, preferred=own), text)
        facts = [each for each in spans if each.predicate != PERSON and not _is_outdone(each, spans)]
        names = _names_among(spans)
        people = people_in(
            text,
            names=_stretches([each for each in names if _is_claimed(each, turn)]),
            values=_stretches([each for each in facts if each.predicate != "family"]),
        )
        proposals = []
        for span in facts:
            holder = holder_of(text, (span.start, span.end), people) if span.source == "message" else None
            if subject := ME if not span.is_others else holder.label if holder else self._last_person:
                proposal = self._proposal(turn, span, subject, _stretches(facts))
                if span.source == "message":
                    proposal = dated(proposal, text, span.start, span.end, turn.message.day)
                proposals.append(self._known.take(proposal) if proposal.claimed else proposal)
        if people or not any(each.is_others for each in facts):
            self._last_person = people[-1].label if people else ""
        self.names += (
            Name(turn.message.seq, each.name, "" if each.is_remote else each.relation, text[each.start : each.end])
            for each in people
            if each.name
        )
        if turn.message.is_new:
            self.proposals += dict.fromkeys(filter(None, proposals))

    def _proposal(self, turn: Turn, span: Span, subject: str, values: Sequence[Stretch]) -> Proposal:
        source, predicate, surest = _source_of(span, turn), span.predicate, _SUREST
        around = f"{source[max(span.start - _NEAR, 0) : span.end + _NEAR]}\n{turn.question}"
        if predicate == FAVORITE:
            predicate = favorite_named(around) or "likes"
        earlier = "".join(passage.earlier for _, passage in turn.passages)
        if predicate == "allergy" and not span.ending and not speaks_of_allergy(f"{around}\n{earlier}"):
            surest = DOUBTED
        if not is_grounded(span, turn.message.text, is_an_answer=bool(turn.question)):
            surest = _UNGROUNDED
        return Proposal(
            turn.message.seq,
            subject,
            predicate,
            "" if span.ending == "all" else source[span.start : span.end],
            self._vocabulary[predicate].type,
            round(min(span.confidence, surest), 2),
            quote_of(turn.message.text, (span.start, span.end) if span.source == "message" else (0, 1), values),
            retracts=bool(span.ending),
            claimed=_is_claimed(span, turn),
        )


def _surest(spans: Sequence[Span], preferred: Sequence[Span]) -> list[Span]:
    """In the order of the text. Of two that overlap, one stays."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda each: (each not in preferred, -each.confidence)):
        if len(kept) < MOST_VALUES and not any(map(span.overlaps, kept)):
            kept.append(span)
    return sorted(kept, key=lambda each: each.start)


def _with_favorites_joined(spans: Sequence[Span], text: str) -> list[Span]:
    """A favourite of a named kind has one value, so of "red and silver" the second would replace the first."""
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else None
        is_alike = last and all(
            (each.predicate, each.source, each.is_others, each.ending) == (FAVORITE, "message", span.is_others, "")
            for each in (last, span)
        )
        if last and is_alike and _LISTS.fullmatch(text, last.end, span.start) and favorite_named(text):
            joined[-1] = replace(last, end=span.end)
        else:
            joined.append(span)
    return joined


def _names_among(spans: Sequence[Span]) -> list[Span]:
    """A fact that is someone else's needs its someone, so a doubtful name counts where no sure one is there."""
    names = [each for each in spans if each.predicate == PERSON]
    sure = [each for each in names if each.confidence >= _SURE_NAME]
    return sure if sure or not any(each.is_others for each in spans) else names


def _is_outdone(span: Span, spans: Sequence[Span]) -> bool:
    """One message seldom gives the user two of what they have one of. A correction ends the first, or is as sure."""
    rivals = (each for each in spans if each.predicate == span.predicate and not (each.ending or each.is_others))
    is_single = span.predicate in _ONE_EACH and not (span.ending or span.is_others)
    return is_single and any(each.confidence > span.confidence + _CLEARLY for each in rivals)


def _source_of(span: Span, turn: Turn) -> str:
    return turn.message.text if span.source == "message" else turn.question


def _stretches(spans: Sequence[Span]) -> list[Stretch]:
    return [(each.start, each.end) for each in spans if each.source == "message"]


def _is_claimed(span: Span, turn: Turn) -> bool:
    position = span.start if span.source == "message" else 0
    return not any(start <= position < end for start, end in turn.borrowed)
