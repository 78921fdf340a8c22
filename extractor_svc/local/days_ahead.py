"""Dates a job or a home that is still to begin or end: "I start at Kestrel next month"."""

import re
from dataclasses import replace
from datetime import date

from extractor_svc.proposals import Proposal
from language import dates
from language.en import events as en
from language.phrases import whole
from language.text import aligned
from language.zh import events as zh
from svc_kit.memory.vocabulary import JOBS

_DATED = (*JOBS, "city")
_BEGINS = re.compile(whole(f"{en.BEGINS}|{zh.BEGINS}"))
_CLAUSE_END = re.compile(r"[,;.!?，。；！？\n]| (?:and|but|so) ")
_REACH, _FURTHEST_DAYS = 100, 300  # "I started in March", said in April, does not mean next March


def dated(proposal: Proposal, text: str, start: int, end: int, today: date) -> Proposal:
    """Its value is `text[start:end]`, and only a date in the same clause counts."""
    if proposal.predicate not in _DATED:
        return proposal
    before, after = _CLAUSE_END.split(text[max(start - _REACH, 0) : start]), _CLAUSE_END.split(text[end : end + _REACH])
    clause = aligned(before[-1] + text[start:end] + after[0]).lower()
    found = list(dates.locate(clause, today))
    if len(found) != 1:
        return proposal
    if proposal.retracts:
        return replace(proposal, ends=found[0].span.last) if found[0].span.first > today else proposal
    ahead = found[0].span if en.BEGAN.search(clause) or zh.BEGAN.search(clause) else found[0].if_ahead
    is_ahead = ahead.first > today and (ahead == found[0].span or (ahead.first - today).days <= _FURTHEST_DAYS)
    return replace(proposal, begins=ahead.first) if is_ahead and _BEGINS.search(clause) else proposal
