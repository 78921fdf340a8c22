"""Makes proposals of one message's statements: whose they are, what each rests on, and which were corrected."""

import re
from dataclasses import replace

from extractor_svc.proposals import Batch, Proposal, Said
from extractor_svc.rules.english import clauses, corrections, instructions, lexicon, phrases, statements
from extractor_svc.rules.english.answers import Answer
from extractor_svc.rules.english.clauses import Clause
from extractor_svc.rules.english.framing import Sentence
from extractor_svc.rules.english.parser import Words
from extractor_svc.rules.english.statements import PERSON, Statement
from language.text import fold
from language.values.second_jobs import is_second_job
from svc_kit.memory.vocabulary import ME, NOTE

_STATED, _LOOSE, _DOUBTED = 0.9, 0.75, 0.5
_LOOSE_PREDICATES = (NOTE, "habit")
# What is believed of a bare name that the user has not introduced; it may well be a celebrity's, or a product's.
_OF_STRANGERS = frozenset({"allergy", "diet", "birthday", "city", "employer", "likes", "dislikes", "health"})
# A second value beside one that the predicate already holds is kept as a note, rather than replace it.
_OVERFLOW = ("occupation", "education", "employer", "hometown")
_LINKS = re.compile(r"^(?:\W|\b(?:and|or|but|plus)\b)+(?=[\w$€£¥])")


class Conversation:
    """What a message may refer back to."""

    def __init__(self, batch: Batch) -> None:
        self.vocabulary = batch.vocabulary
        self.people = {fold(fact.subject) for fact in batch.known}
        self.pets = {word for fact in batch.known if fact.predicate == "pet" for word in fold(fact.value).split()}
        self.last_person = ""
        self.last_proposal: Proposal | None = None


class MessageReader:
    def __init__(self, message: Said, conversation: Conversation) -> None:
        self._message = message
        self._conversation = conversation
        self._proposals: list[Proposal] = []
        self._correcting = False
        self._person = conversation.last_person
        conversation.last_person = ""

    def read_answer(self, answer: Answer, words: Words) -> None:
        for clause in clauses.split(words)[:1]:
            found = statements.read(clause, self._conversation.vocabulary)
            for statement, quote in zip(found, _quotes(answer.statement, answer.stem, clause, found), strict=True):
                if statement.start >= answer.stem and statement.predicate != PERSON:
                    value = answer.statement[statement.start : statement.end]
                    self._add(ME, statement, value, quote if quote in answer.quote else answer.quote, _LOOSE, True)

    def read(self, sentence: Sentence, words: Words) -> None:
        text = sentence.text
        self._correcting = self._correcting or phrases.holds(words, lexicon.CORRECTING)
        instruction = instructions.find(text)
        if instruction:
            order = text[instruction.start : instruction.end]
            self._add(ME, instruction, order, order, _STATED, sentence.is_own(instruction.start))
        for clause in clauses.with_objects_resolved(clauses.split(words)):
            if clause.span and not (
                instruction and clause.span[0].start < instruction.end and instruction.start < clause.span[-1].end
            ):
                self._read_clause(sentence, clause)
        if sentence.claimed and (correction := corrections.find(text)):
            self._correct(correction)

    def finish(self) -> list[Proposal]:
        self._conversation.last_proposal = self._proposals[-1] if self._proposals else None
        return self._proposals

    def _read_clause(self, sentence: Sentence, clause: Clause) -> None:
        text = sentence.text
        claimed = clause.stance in ("claimed", "doubted") and sentence.is_own(clause.span[0].start)
        found = statements.read(clause, self._conversation.vocabulary)
        subject = self._subject(text, clause, found, claimed)
        if claimed and not clause.subject.relation and (other := clauses.last_mentioned(clause.span)):
            self._mention(text[other[0].start : other[-1].end].lower())
        if not subject:
            return
        if clause.subject.kind == "named" and fold(subject) not in self._conversation.people:
            found = [one for one in found if one.predicate in _OF_STRANGERS and len(clause.subject.name) == 1]
        for statement, quote in zip(found, _quotes(text, clause.span[0].start, clause, found), strict=True):
            value = text[statement.start : statement.end]
            confidence = _LOOSE if statement.predicate in _LOOSE_PREDICATES else _STATED
            if statement.predicate == "pet" and subject == ME and claimed and not statement.retracts:
                told = {fold(value), fold(value) + "s"} & self._conversation.pets
                self._conversation.pets.update(fold(value).split())
                if told and clause.subject.owns:
                    continue  # "my dog" is the "dog named Rex" of before
            if statement.predicate == PERSON:
                self._introduce(value, quote, claimed)
            else:
                self._add(
                    subject, statement, value, quote, _DOUBTED if clause.stance == "doubted" else confidence, claimed
                )
                if statement.predicate == "habit" and statement.retracts:
                    for form in _other_forms(value, clause, statement):
                        self._add(
                            subject,
                            statement,
                            form,
                            quote,
                            confidence if clause.stance == "claimed" else _DOUBTED,
                            claimed,
                        )

    def _subject(self, text: str, clause: Clause, found: list[Statement], claimed: bool) -> str:
        subject = clause.subject
        if subject.kind in ("me", "other"):
            return ME
        named = next((text[one.start : one.end] for one in found if one.predicate == "name" and not one.retracts), "")
        if subject.kind == "pronoun":
            person = self._person and (named or self._person)
        elif subject.name:
            person = text[subject.name[0].start : subject.name[-1].end]
            if subject.relation and subject.name[0] in clause.span:
                self._introduce(
                    person, text[clause.span[0].start : max(subject.name[-1].end, subject.relation[-1].end)], claimed
                )
        else:
            person = named or text[subject.relation[0].start : subject.relation[-1].end].lower()
        if any(word.secret for word in subject.name):
            return ""
        if claimed and person and (subject.kind != "named" or fold(person) in self._conversation.people):
            self._mention(person)
        elif subject.kind == "named":
            self._person = ""
        return person

    def _mention(self, person: str) -> None:
        self._person = self._conversation.last_person = person
        self._conversation.people.add(fold(person))

    def _introduce(self, name: str, quote: str, claimed: bool) -> None:
        self._add(name, Statement("name", 0, 0), name, quote, _STATED, claimed)
        if claimed:
            self._mention(name)

    def _correct(self, correction: corrections.Correction) -> None:
        """ "Sorry, I meant Ghent" gives the last fact, of this message or the one before, another value."""
        wrong = self._proposals[-1] if self._proposals else self._conversation.last_proposal
        if not wrong or wrong.retracts or not wrong.claimed or wrong.subject == wrong.value:
            return
        if not correction.fits(wrong.value):
            return
        right = replace(wrong, seq=self._message.seq, value=correction.value, quote=correction.quote, confidence=_LOOSE)
        if self._proposals:
            self._proposals.pop()
        elif correction.wrong and not self._conversation.vocabulary[wrong.predicate].holds_one:
            self._proposals.append(replace(right, value=correction.wrong, quote=correction.wrong, retracts=True))
        self._proposals.append(right)

    def _add(
        self, subject: str, statement: Statement, value: str, quote: str, confidence: float, claimed: bool
    ) -> None:
        if "[REDACTED" in value or "X" * 10 in value:
            return
        predicate = self._conversation.vocabulary[statement.predicate]
        proposal = Proposal(
            self._message.seq,
            subject,
            predicate.name,
            value,
            predicate.type,
            confidence,
            quote,
            retracts=statement.retracts,
            lasting=statement.lasting,
            claimed=claimed,
        )
        if proposal in self._proposals:
            return
        rivals = (one for one in self._proposals if predicate.holds_one and _competes(one, proposal))
        rival = next((one for one in rivals if not self._is_on_the_side(one)), None)
        if rival and fold(rival.value) == fold(value):
            return
        if rival and predicate.adds == "when_said" and is_second_job(self._message.text, value, [rival.value]):
            rival = None
        if rival and predicate.name in _OVERFLOW and not self._correcting:
            proposal = replace(proposal, predicate=NOTE, type=self._conversation.vocabulary[NOTE].type, value=quote)
        elif rival and confidence > _DOUBTED:
            self._proposals.remove(rival)
        self._proposals.append(proposal)

    def _is_on_the_side(self, proposal: Proposal) -> bool:
        may_add = self._conversation.vocabulary[proposal.predicate].adds == "when_said"
        return may_add and is_second_job(self._message.text, proposal.value, ())


def _other_forms(value: str, clause: Clause, statement: Statement) -> list[str]:
    """ "I quit smoking" ends the habit that was told as "I smoke"."""
    verb = next((word for word in clause.span if word.start == statement.start), None)
    if verb and verb.norm.endswith("ing") and verb.lemma != verb.norm:
        return [verb.lemma + value[len(verb.text) :]]
    if verb and verb.norm.endswith("ing"):
        return [
            stem + value[len(verb.text) :]
            for stem in (verb.norm[:-3], verb.norm[:-3] + "e")
            if stem in lexicon.PASTIMES
        ]
    return []


def _competes(one: Proposal, other: Proposal) -> bool:
    holding = all(each.claimed and each.lasting and not each.retracts for each in (one, other))
    return holding and (one.subject, one.predicate) == (other.subject, other.predicate)


def _quotes(text: str, start: int, clause: Clause, found: list[Statement]) -> list[str]:
    """Share the clause out among its values, so that forgetting one leaves no copy in another's evidence."""
    spans = sorted({(one.start, one.end) for one in found if one.end > one.start})
    quotes = {}
    whole = text[start : clause.span[-1].end]
    for span in spans:
        following = (word for word in clause.span if word.start >= span[1] and word.norm in (",", ";", "-", "—"))
        end = next((word.start for word in following), clause.span[-1].end) if len(spans) == 1 else span[1]
        quotes[span] = (
            _LINKS.sub("", text[min(start, span[0]) : end]) if span != spans[0] else text[min(start, span[0]) : end]
        )
        start = end
    return [quotes.get((one.start, one.end), whole) for one in found]
