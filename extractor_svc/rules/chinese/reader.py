"""Reads a message clause by clause, carrying the subject and the time from each to the next."""

import re
from collections.abc import Sequence
from dataclasses import replace

from extractor_svc.rules.chinese import answers, grammar, instructions, kinds, lexicon, run_ons, subjects
from extractor_svc.rules.chinese.clauses import Clause, clauses_of
from extractor_svc.rules.chinese.findings import Finding, Span, findings_of
from extractor_svc.rules.chinese.grammar import TIMES, Mood
from extractor_svc.rules.chinese.patterns import (
    AFTER_BUDGET_TALK,
    AFTER_EMPLOYER,
    AFTER_JOB_NEWS,
    FRAGMENTS,
    NESTED,
    UNNAMED,
    Pattern,
)
from extractor_svc.rules.chinese.statements import Opening, Statement, openings, parse
from extractor_svc.rules.chinese.subjects import USER, Person
from extractor_svc.rules.chinese.words import boundaries, tagged

_UNSAID_SUBJECT_CONFIDENCE = 0.7
_STRANGER_CONFIDENCE = 0.65
_LISTED = ("likes", "dislikes", "allergy", "skill")
_INTRODUCTIONS = ("name", "age", "city", "hometown", "note", "education")
_KNOWN_OF_STRANGERS = ("diet", "city", "employer", "birthday", "likes", "dislikes", "health", "constraint")
_OFTEN_FORMER = {"city", "employer", "occupation"}
_APOLOGY = re.compile("^(?:[哦啊呃噢额]|抱歉|不好意思|对不起|刚才|刚刚|我)+")
_CANNOT_EAT = re.compile("不.{0,2}[吃喝碰](?=.)|[吃喝]不了")
_JOB_NEWS = re.compile("换了?份?工作|跳槽|新工作|辞职|离职")


class Reader:
    """Reads one message, once."""

    def __init__(
        self,
        text: str,
        *,
        other: Person | None = None,
        expected: Sequence[Pattern] = (),
        corrects: Finding | None = None,
    ) -> None:
        """`other` is whom 他 means, `expected` reads a short answer, and `corrects` is the last fact told before."""
        self._text = text
        self._other = other
        self._expected = expected
        self._told_before = corrects
        self._subject: Person | None = other if expected and other else USER
        self._subject_was_said = bool(expected)
        self._time = Mood.PLAIN
        self._time_was_set = False
        self._away = False
        self._standing = False
        self._correcting = False
        self._found: list[Finding] = []
        self._latest: list[Finding] = []
        self._named: dict[Person, Person] = {}

    def read(self) -> list[Finding]:
        clauses = clauses_of(self._text)
        sentence = -1
        for whole in clauses:
            if whole.sentence != sentence:
                sentence, self._time, self._standing = whole.sentence, Mood.PLAIN, False
                self._away = False
            self._away = self._away or grammar.TRIP.search(whole.text) is not None
            for clause in run_ons.parts_of(whole):
                found = self._read_clause(clause)
                self._found += found
                self._latest = found or self._latest
        return [replace(finding, person=self._named.get(finding.person, finding.person)) for finding in self._found]

    def _read_clause(self, clause: Clause) -> list[Finding]:
        if _APOLOGY.sub("", clause.text).rstrip("啊哈哦") in grammar.CORRECTIONS:
            self._begin_correction()
            return []
        self._standing = self._standing or (instructions.is_standing(clause.text) and clause.text[0] != "我")
        if style := instructions.reply_style(clause.text, standing=self._standing):
            return self._instruction(clause, *style)
        if introduced := subjects.introduced_by(clause.text, clause.start):
            self._subject = self._other = introduced
            self._subject_was_said = True
            return _name_of(introduced, (clause.start, clause.end), claimed=clause.claimed and "?" not in clause.mark)
        statement = self._statement(clause)
        if statement and statement.pattern.subject == "said" and statement.opening.mention is None:
            statement = None
        found = self._state(statement, clause) if statement else self._more_of_a_list(clause)
        if not statement and not found:
            self._pass_over(clause)
        if _JOB_NEWS.search(clause.text) or any(f.predicate == "employer" and f.retracts for f in found):
            self._expected = AFTER_JOB_NEWS
        elif [finding.predicate for finding in found] == ["employer"]:
            self._expected = AFTER_EMPLOYER
        elif "预算" in clause.text and not found:
            self._expected = AFTER_BUDGET_TALK
        if self._correcting and found:
            self._correcting = False
            if self._found and self._found[-1].predicate == found[0].predicate and not found[0].retracts:
                self._found.pop()
        return found

    def _statement(self, clause: Clause) -> Statement | None:
        full = parse(clause.text, clause.start)
        if self._expected and not answers.evades(clause.text):
            short = parse(clause.text, clause.start, self._expected)
            if short and not (full and _is_sentence(full)) and answers.is_direct(short):
                return short
        if full is None and any(finding.predicate in _INTRODUCTIONS for finding in self._latest):
            fragment = parse(clause.text, clause.start, FRAGMENTS)
            return fragment if fragment and fragment.opening.mention is None else None
        return full

    def _begin_correction(self) -> None:
        if last := (self._latest[-1] if self._latest else self._told_before):
            self._correcting = True
            self._expected = answers.answers_for(last.predicate)
            self._subject, self._subject_was_said = last.person, True

    def _instruction(self, clause: Clause, start: int, end: int, lasting: bool) -> list[Finding]:
        value, quote = (clause.start + start, clause.start + end), (clause.start, clause.end)
        last = self._found[-1] if self._found else None
        # A later part may qualify an earlier one, so they are cut apart only once the whole is known.
        if last and last.predicate == "reply_style" and last.lasting and clause.start - last.quote[1] <= 2:
            self._found.pop()
            return [replace(last, value=(last.value[0], value[1]), quote=(last.quote[0], clause.end))]
        return [Finding(USER, "reply_style", value, quote, lasting=lasting, claimed=clause.claimed)]

    def _state(self, statement: Statement, clause: Clause) -> list[Finding]:
        opening = statement.opening
        if opening.mention and not self._time_was_set and not statement.pattern.template.predicates & _OFTEN_FORMER:
            self._time = Mood.PLAIN
        elif opening.mention and not self._time_was_set:
            self._time &= Mood.FORMER
        self._time_was_set = False
        mood = self._carry_time(opening.mood)
        unsaid = opening.mention is None and not self._subject_was_said and statement.pattern.subject != "inside"
        person = self._person(statement)
        if person is None or (unsaid and not _reads_without_subject(statement, clause, self._text)):
            return []
        found = [
            part
            for finding in findings_of(statement, clause, person, mood, self._echo(statement))
            for part in (self._nested(finding, clause, mood) if finding.predicate == NESTED else [finding])
        ]
        if self._away and opening.mention is None and "家" not in clause.text:
            found = [replace(f, lasting=False) if f.predicate == "city" else f for f in found]
        if person.is_stranger:
            return _at_most(_STRANGER_CONFIDENCE, [finding for finding in found if self._is_of_acquaintance(finding)])
        self._subject_was_said = True
        answered = {finding.predicate for finding in found}
        self._expected = [pattern for pattern in self._expected if not answered & pattern.template.predicates]
        found = self._follow(statement, clause, found)
        if opening.mention and (also := opening.mention.also):
            shared = [replace(finding, person=also) for finding in found]
            found = shared + [finding for finding in found if finding.predicate not in ("marital_status", "family")]
            self._subject = USER if also == USER else None
        return _naming(opening, clause) + (_at_most(_UNSAID_SUBJECT_CONFIDENCE, found) if unsaid else found)

    def _person(self, statement: Statement) -> Person | None:
        if statement.opening.mention is not None:
            return self._take_subject(statement.opening)
        return USER if statement.pattern.subject in ("inside", "user") else self._subject

    def _echo(self, statement: Statement) -> list[Span]:
        if statement.pattern.echoes == "allergy":
            return [_after_verb(self._text, f.value) for f in self._latest if f.predicate in ("constraint", "dislikes")]
        tastes = [finding.value for finding in self._latest if finding.predicate in ("likes", "dislikes")]
        return tastes if statement.pattern.echoes else []

    def _nested(self, finding: Finding, clause: Clause, mood: Mood) -> list[Finding]:
        """What the 住在上海 of 我是一个住在上海的人 says."""
        inner = replace(clause, text=self._words(finding.value), start=finding.value[0])
        statement = parse(inner.text, inner.start)
        if statement is None or statement.opening.mention or finding.retracts:
            return []
        found = findings_of(statement, inner, finding.person, mood | statement.opening.mood)
        return [replace(part, claimed=part.claimed and finding.claimed) for part in found if part.predicate != NESTED]

    def _is_of_acquaintance(self, finding: Finding) -> bool:
        """Someone known by name alone is as often in the news, or a word problem, as in the user's life."""
        name = self._words(finding.person.name or (0, 0))
        if finding.predicate == "allergy":
            return True
        return finding.predicate in _KNOWN_OF_STRANGERS and not subjects.is_public_figure(name)

    def _carry_time(self, mood: Mood) -> Mood:
        if mood & TIMES:
            self._time = mood & (Mood.FORMER | Mood.PASSING | Mood.FUTURE)
            return mood
        return mood | self._time

    def _take_subject(self, opening: Opening) -> Person | None:
        if opening.mention is not None:
            self._subject = opening.mention.person or self._other
            self._subject_was_said = True
            if self._subject and self._subject != USER:
                self._other = self._subject
        return self._subject

    def _follow(self, statement: Statement, clause: Clause, found: list[Finding]) -> list[Finding]:
        """After 我有个女儿 or 我养了只猫, a clause with no subject is about her, or it."""
        speaker = self._subject
        for capture in statement.captures:
            words = clause.text[capture.start : capture.end]
            if Mood.NEGATED in statement.opening.mood or clause.text.endswith(("妈", "爸")):
                break
            if capture.predicate in ("family", UNNAMED) and words in lexicon.RELATIONS and speaker == USER:
                alone = self._subject == speaker
                self._subject = self._other = Person(words, at=clause.start + capture.start) if alone else None
            elif capture.predicate in ("pet", "family"):
                self._subject = self._other = None
        if statement.pattern.names_relative and self._subject:
            found = [replace(f, person=self._subject) if f.predicate == "name" else f for f in found]
        for finding in found:
            if finding.predicate == "name" and finding.person != USER and finding.claimed and not finding.retracts:
                self._named[finding.person] = replace(finding.person, name=finding.value)
        return found

    def _more_of_a_list(self, clause: Clause) -> list[Finding]:
        """The 游泳 of 我喜欢爬山，游泳."""
        last = self._found[-1] if self._found else None
        if not last or last.predicate not in _LISTED or clause.start - last.quote[1] > 2:
            return []
        joiner = grammar.LIST_CONTINUERS.at(clause.text)
        rest = replace(clause, text=clause.text[len(joiner) :], start=clause.start + len(joiner))
        statement = parse(rest.text, rest.start, answers.answers_for(last.predicate))
        if statement is None or statement.opening.end or answers.evades(clause.text):
            return []
        found = findings_of(statement, rest, last.person, Mood.PLAIN)
        if not all(f.claimed and _is_item(self._words(f.value), joined=bool(joiner)) for f in found):
            return []
        return [replace(last, value=finding.value, quote=finding.quote) for finding in found]

    def _pass_over(self, clause: Clause) -> None:
        """A clause that states nothing may still set the subject or the time."""
        readings = openings(clause.text, clause.start)
        opening = max((each for each in readings if each.mention == readings[0].mention), key=lambda each: each.end)
        rest = clause.text[opening.end :]
        time = grammar.time_set_by(clause.text)
        self._carry_time(opening.mood | time)
        # A clause that only names a time governs the next even if that has a subject of its own.
        self._time_was_set = bool(time) or not rest
        if opening.mention is not None:
            self._take_subject(opening)
        elif clause.text.startswith("人在"):
            self._subject_was_said = True
        after_adverb = opening.mention is not None and opening.end > opening.mention.end
        if mentioned := subjects.mentioned_in(rest, clause.start + opening.end):
            self._subject, self._other = None, mentioned[0] if len(mentioned) == 1 else None
        elif subjects.brings_someone_in(rest) or (not after_adverb and subjects.changes_topic(rest)):
            self._subject = None
            self._other = None if opening.mention else self._other
        if rest and not answers.YES.at(rest) and not self._correcting:
            self._expected = ()

    def _words(self, span: Span) -> str:
        return self._text[slice(*span)]


def _reads_without_subject(statement: Statement, clause: Clause, message: str) -> bool:
    """A bare 高血压 is a search. With an adverb (一直有高血压) or a field's colon it is about the speaker."""
    text = clause.text
    if text.startswith(("作为", "身为")):  # 作为一名律师，请… casts the assistant instead
        return message.startswith("我", clause.end + 1)
    if statement.pattern.subject in ("optional", "user") or ":" in text or text.startswith(("老家", "家里")):
        return True
    return statement.opening.end > 1 and (statement.pattern.change or statement.opening.end in boundaries(text))


def _is_sentence(statement: Statement) -> bool:
    """Whether it stands without the question: 我喜欢画画 does, and a bare 高血压 does not."""
    if statement.pattern.negated == "ends":
        return False
    return bool(statement.opening.mention or statement.opening.end or statement.pattern.subject == "optional")


def _naming(opening: Opening, clause: Clause) -> list[Finding]:
    """The name in 我同事孙浩."""
    person = opening.mention.person if opening.mention else None
    if not person or not person.relation or not person.name:
        return []
    return _name_of(
        person, (clause.start, person.name[1]), claimed=clause.claimed and Mood.UNCLAIMED not in opening.mood
    )


def _name_of(person: Person, quote: Span, *, claimed: bool) -> list[Finding]:
    return [Finding(person, "name", person.name, quote, claimed=claimed)] if person.name else []


def _after_verb(text: str, span: Span) -> Span:
    """The 海鲜 of 不能吃海鲜."""
    verb = _CANNOT_EAT.match(text, *span)
    return verb.end() if verb else span[0], span[1]


def _at_most(confidence: float, findings: list[Finding]) -> list[Finding]:
    return [replace(finding, confidence=min(finding.confidence, confidence)) for finding in findings]


def _is_item(text: str, *, joined: bool) -> bool:
    words = tagged(text)
    is_noun = kinds.is_thing(text) and len(words) <= (3 if joined else 1) and words[-1].tag[0] in "ne"
    return text in lexicon.PASTIMES or (is_noun and not kinds.is_job(text))
