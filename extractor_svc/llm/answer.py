"""Holds the model's answer against the user's words. A doubtful fact is passed on, for the gate to say why it goes."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extractor_svc.llm.days import span_of
from extractor_svc.llm.pages import Page, is_source
from extractor_svc.llm.shape import Answer, EventEntry, FactEntry, PersonEntry
from extractor_svc.proposals import Batch, Extraction, KnownFact, Name, Proposal, Said, Told
from extractor_svc.retractions import aimed
from language.events import Event, written
from language.text import fold
from language.values.purposes import BUDGET
from language.words import roots
from svc_kit.memory.vocabulary import JOBS, ME

_NO_MESSAGE = -1
_SIDE_BY_SIDE = 40  # characters in which a name and a relation make one phrase

_THE_USER = frozenset({ME, "i", "myself", "user", "the user", "我", "我自己", "本人", "用户"})
_MY = re.compile(r"^(?:my |our |(?:the )?user's |我们?的|用户的)", re.IGNORECASE)
_BETWEEN_CLAUSES = re.compile(r"[,;.!?]\s+(?:and |but )?|[，；。！？、\n]\s*|\s+(?:and|but)\s+", re.IGNORECASE)
_ENDING = re.compile(
    r"n't\b|\b(?:not?|never|none|cannot|any ?more|stopped|quit|left|leaving|lost|sold|gave up|given up|used to"
    r"|retir(?:ed?|ing)|again|outgr[eo]wn?|grew out)\b|[不没无别戒辞]|退休|卖|离职|恢复"
)
_ASKS_TO_REMEMBER = re.compile(r"remember|forget|memori[sz]e|\bnote\b|in mind|\bsave\b|from now on|[记記忘]|以后")


def read(answer: Answer, page: Page, batch: Batch) -> Extraction:
    proposals: list[Proposal] = []
    for entry in answer.facts:
        proposal = _proposal(entry, page, batch)
        if proposal.retracts and proposal.value:
            proposal = _of_a_known_fact(proposal, [*batch.known, *as_known(proposals)])
        if proposal not in proposals:
            proposals.append(proposal)
    return Extraction(
        [_with_own_clause(proposal, proposals) for proposal in proposals],
        "" if answer.summary == batch.summary else answer.summary,
        names=[name for entry in answer.people if (name := _name(entry, page))],
        events=[event for entry in answer.events if (event := _event(entry, page))],
    )


def as_known(proposals: Sequence[Proposal]) -> list[KnownFact]:
    """What a later message of the same batch may end."""
    held = (each for each in proposals if each.claimed and each.lasting and not each.retracts)
    return [KnownFact(each.subject, each.predicate, each.whole_value, each.begins) for each in held]


def _proposal(entry: FactEntry, page: Page, batch: Batch) -> Proposal:
    source = _source(entry.message, entry.quote, page)
    subject = ME if fold(entry.subject) in _THE_USER else _MY.sub("", entry.subject)
    predicate = "_".join(entry.predicate.lower().split())
    # The gate checks the quote and the value against the user's words. These claims it would take on trust.
    subject_is_real = subject == ME or _is_mentioned(subject, page, batch)
    ends_all_for_no_reason = entry.retracts and not entry.value and not _ENDING.search(fold(entry.quote))
    requested = entry.requested and source is not None and bool(_ASKS_TO_REMEMBER.search(fold(source.text)))
    has_purpose = predicate == BUDGET and not entry.retracts and _is_mentioned(entry.purpose, page, batch)
    proposal = Proposal(
        seq=source.seq if source else _NO_MESSAGE,
        subject=subject,
        predicate=predicate,
        value=entry.value,
        type=batch.vocabulary[predicate].type,
        confidence=entry.confidence,
        quote=entry.quote,
        retracts=entry.retracts,
        lasting=entry.lasting or entry.retracts,  # a model may say it of the value that ended, and not of its ending
        claimed=entry.claimed and subject_is_real and not ends_all_for_no_reason,
        requested=requested,
        adds=entry.adds and predicate in JOBS,
        purpose=entry.purpose if has_purpose else "",
    )
    return _dated(proposal, entry, source) if source else proposal


def _dated(proposal: Proposal, entry: FactEntry, source: Said) -> Proposal:
    today = source.day
    begins, ends = span_of(entry.begins, today), span_of(entry.ends, today)
    if ends and ends.first == ends.last == today:  # a weak model fills the field with the date that it is shown
        ends = None
    if proposal.retracts:
        return replace(proposal, ends=ends.last if ends and not ends.first <= today <= ends.last else None)
    if ends and ends.last < today:
        return replace(proposal, lasting=False)
    if begins and ends and ends.last < begins.first:
        return proposal
    return replace(proposal, begins=begins.first if begins else None, ends=ends.last if ends else None)


def _of_a_known_fact(retraction: Proposal, known: Sequence[KnownFact]) -> Proposal:
    theirs = [each for each in known if fold(each.subject) == fold(retraction.subject)]
    named = [each for each in theirs if fold(each.value) == fold(retraction.value)]
    named = [each for each in named if each.predicate == retraction.predicate] or named
    if len({each.predicate for each in named}) != 1:
        return aimed(retraction, theirs)
    # To lose an allergy by a model's slip is dangerous, so its word alone is not enough for a constraint.
    is_founded = bool(_ENDING.search(fold(retraction.quote)) or roots(retraction.quote) & roots(retraction.value))
    is_trusted = is_founded or (retraction.type != "constraint" and named[0].predicate == retraction.predicate)
    return replace(retraction, predicate=named[0].predicate, value=named[0].value, of_known=is_trusted)


def _name(entry: PersonEntry, page: Page) -> Name | None:
    """The name and the relation may be in two messages. It rests on a new one that has the name, if there is one."""
    name, relation = entry.name, _MY.sub("", entry.relation)
    if fold(name) == fold(relation) or not all(_holders(words, page) for words in (name, relation)):
        return None
    cited = page[entry.message - 1 : entry.message]
    sources = (each for words in (name, relation) for each in _holders(words, [*cited, *page]) if is_source(each))
    if not (source := next(sources, None)):
        return None
    found = [at for each in (name, relation) if (at := re.search(re.escape(each), source.text, re.IGNORECASE))]
    if not found:
        return None
    start, end = min(each.start() for each in found), max(each.end() for each in found)
    return Name(
        source.seq, name, relation.lower(), source.text[start:end] if end - start <= _SIDE_BY_SIDE else found[0][0]
    )


def _holders(words: str, page: Page) -> list[Said]:
    return [passage for passage in page if words and fold(words) in fold(passage.text)]


def _event(entry: EventEntry, page: Page) -> Told | None:
    """It is described in the user's words and not the model's, so that forgetting those words finds it."""
    source, words = _source(entry.message, entry.quote, page), entry.quote.rstrip(".。!！")
    if not (source and is_source(source) and words and fold(words) in fold(source.text)) or "[redacted" in fold(words):
        return None
    if entry.kind == "cancelled":
        return Told(source.seq, Event("cancellation", words, words, None, replaces=True), entry.plan)
    span, has_happened = span_of(entry.date, source.day), entry.kind == "happened"
    if not span or (span.first > source.day if has_happened else span.last < source.day):
        return None
    event = Event(
        "happening" if has_happened else "plan",
        words,
        f"{words[:1].upper()}{words[1:]} ({written(span)})",
        span.first if has_happened else max(span.first, source.day),
        replaces=entry.kind == "moved",
        is_milestone=entry.milestone,
        is_own=entry.own,
    )
    return Told(source.seq, event, entry.plan)


def _source(number: int, quote: str, page: Page) -> Said | None:
    """The passage with that number; or, since models miscount, the only one that holds the quote."""
    named = page[number - 1] if 1 <= number <= len(page) else None
    if named and fold(quote) in fold(named.text):
        return named
    holders = _holders(quote, page)
    return holders[0] if len(holders) == 1 and is_source(holders[0]) else named


def _is_mentioned(words: str, page: Page, batch: Batch) -> bool:
    places = [
        *(f"{passage.name} {passage.text}" for passage in page),
        *(f"{fact.subject} {fact.value}" for fact in batch.known),
        *(name for name, _ in batch.people),
    ]
    return any(fold(words) in fold(place) for place in places)


def _with_own_clause(proposal: Proposal, proposals: Sequence[Proposal]) -> Proposal:
    """Models quote whole sentences, and a fact that is forgotten must not live on in the quote of another."""
    value, quote = fold(proposal.value), fold(proposal.quote)
    others = {fold(other.value) for other in proposals if other.seq == proposal.seq}
    if not value or value not in quote or not any(other in quote and other not in value for other in others):
        return proposal
    clauses = (clause for clause in _BETWEEN_CLAUSES.split(proposal.quote) if value in fold(clause))
    return replace(proposal, quote=next(clauses, proposal.value))
