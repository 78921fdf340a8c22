"""Proposes facts from Chinese text, by rules and with no model.

`clauses` cuts a message up, and with `framing` marks what the user does not claim. `statements` reads a clause as a
subject, adverbs and one of the `patterns`; `findings` applies its negation and time; `reader` carries the subject from
clause to clause. All of them work on spans of the simplified text, so a value is cut from what the user typed.
"""

import re
from dataclasses import replace

from extractor_svc.proposals import Proposal, Said
from extractor_svc.rules.chinese import answers, framing
from extractor_svc.rules.chinese.clauses import clauses_of
from extractor_svc.rules.chinese.findings import Finding
from extractor_svc.rules.chinese.reader import Reader
from extractor_svc.rules.chinese.subjects import USER, Person
from extractor_svc.rules.chinese.words import simplified
from language.text import has_han
from language.values.second_jobs import is_second_job
from svc_kit.memory.vocabulary import Vocabulary

MAX_PROPOSALS = 40
_SHORT_ANSWER_CHARACTERS = 30
_CONTEXT_CHARACTERS = 600


def propose(message: Said, previous: Said | None, vocabulary: Vocabulary) -> list[Proposal]:
    # "28" and "Lily" can answer a question in Chinese.
    may_answer = previous and previous.role == "assistant" and len(message.text) <= _SHORT_ANSWER_CHARACTERS
    if not has_han(message.text) and not (previous and may_answer and has_han(previous.text[-_CONTEXT_CHARACTERS:])):
        return []
    text = simplified(message.text)
    said_before = previous.text[-_CONTEXT_CHARACTERS:] if previous else ""
    before = simplified(said_before)
    from_user = previous is not None and previous.role == "user"
    question = None if from_user else answers.question_in(before)

    reader = _after_user(text, said_before) if from_user else _after_assistant(text, question)
    proposals = [_proposal(finding, message, message.text, vocabulary) for finding in reader.read()]
    if question and not proposals:
        proposals = _confirmed(question, message, said_before, vocabulary)
    if framing.continues_borrowed_text(text, before, from_user=from_user):
        proposals = [replace(proposal, claimed=False) for proposal in proposals]
    return _last_word(proposals, message.text, vocabulary)[:MAX_PROPOSALS]


def _after_user(text: str, said_before: str) -> Reader:
    told = [
        replace(finding, person=_carried_over(finding.person, said_before))
        for finding in Reader(simplified(said_before)).read()
        if finding.claimed
    ]
    others = {finding.person for finding in told} - {USER}
    return Reader(text, other=others.pop() if len(others) == 1 else None, corrects=told[-1] if told else None)


def _after_assistant(text: str, question: answers.Question | None) -> Reader:
    if question is None:
        return Reader(text)
    return Reader(
        text, other=Person(known_as=question.relation) if question.relation else None, expected=question.answers
    )


def _confirmed(question: answers.Question, message: Said, said_before: str, vocabulary: Vocabulary) -> list[Proposal]:
    """What a bare yes affirms, or a no denies. Its value is in the question."""
    clauses = clauses_of(simplified(message.text))
    if not clauses or clauses[0].text not in answers.YES | answers.NO or "?" in clauses[0].mark:
        return []
    before = simplified(said_before)
    denies = clauses[0].text in answers.NO
    proposals = []
    for finding in Reader(question.proposition).read():
        value = question.proposition[slice(*finding.value)]
        # A yes to 你不吃辣吗 may mean either.
        if value and not re.search("[不没]", question.proposition) and (start := before.rfind(value)) >= 0:
            proposal = _proposal(replace(finding, retracts=denies), message, question.proposition, vocabulary)
            quote = message.text[clauses[0].start : clauses[0].end]
            proposals.append(
                replace(proposal, value=said_before[start : start + len(value)], quote=quote, confidence=0.8)
            )
    return proposals


def _carried_over(person: Person, text: str) -> Person:
    return Person(known_as=_subject(person, text))


def _subject(person: Person, text: str) -> str:
    if person.name:
        return text[slice(*person.name)]
    return person.known_as or text[person.at : person.at + len(person.relation)]


def _proposal(finding: Finding, message: Said, text: str, vocabulary: Vocabulary) -> Proposal:
    return Proposal(
        message.seq,
        _subject(finding.person, text),
        finding.predicate,
        text[slice(*finding.value)],
        vocabulary[finding.predicate].type,
        finding.confidence,
        text[slice(*finding.quote)],
        retracts=finding.retracts,
        lasting=finding.lasting,
        claimed=finding.claimed,
    )


def _last_word(proposals: list[Proposal], text: str, vocabulary: Vocabulary) -> list[Proposal]:
    """Of two values for a predicate that holds one, or one value said twice, the later stands."""
    kept: dict[tuple[object, ...], Proposal] = {}
    for proposal in proposals:
        holds = proposal.claimed and proposal.lasting and not proposal.retracts
        predicate, others = vocabulary[proposal.predicate], (each.value for each in kept.values())
        adds = predicate.adds == "when_said" and is_second_job(text, proposal.value, others)
        replaces = holds and predicate.holds_one and not adds
        value = "" if replaces else proposal.value
        key = (proposal.subject, proposal.predicate, value, proposal.retracts, proposal.claimed, proposal.lasting)
        if key not in kept or proposal.confidence >= 0.6 or kept[key].confidence < 0.6:
            kept.pop(key, None)  # a retraction said between the two must stay before the later
            kept[key] = proposal
    return list(kept.values())
