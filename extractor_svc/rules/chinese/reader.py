"""Reads a message clause by clause, carrying the subject and the time from each to the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from extractor_svc.rules.chinese import answers, grammar, instructions, kinds, lexicon, subjects
from extractor_svc.rules.chinese.clauses import Clause, clauses_of
from extractor_svc.rules.chinese.findings import UNNAMED, Finding, findings_of
from extractor_svc.rules.chinese.grammar import TIMES, Mood
from extractor_svc.rules.chinese.patterns import FRAGMENTS, Pattern
from extractor_svc.rules.chinese.statements import Opening, Statement, openings, parse
from extractor_svc.rules.chinese.subjects import USER, Person
from extractor_svc.rules.chinese.words import boundaries, tagged

_UNSAID_SUBJECT_CONFIDENCE = 0.7
_LISTED = ("likes", "dislikes", "allergy", "skill")
_KNOWN_OF_STRANGERS = ("allergy", "diet", "city", "employer", "birthday", "likes", "dislikes", "occupation", "health")
_APOLOGY = re.compile("^(?:[哦啊呃噢额]|抱歉|不好意思|对不起|刚才|刚刚|我)+")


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
        self._found: list[Finding] = []
        self._latest: list[Finding] = []
        self._subject: Person | None = other if expected and other else USER
        self._subject_was_said = bool(expected)
        self._time = Mood.PLAIN
        self._standing = False
        self._correcting = False
        self._named: dict[str, Person] = {}

    def read(self) -> list[Finding]:
        clauses = clauses_of(self._text)
        away = {clause.sentence for clause in clauses if _tells_of_a_trip(clause.text)}
        sentence = -1
        for whole in clauses:
            if whole.sentence != sentence:
                sentence, self._time, self._standing = whole.sentence, Mood.PLAIN, False
            for clause in _run_on_parts(whole):
                found = self._read_clause(clause)
                if sentence in away:
                    found = [replace(f, lasting=False) if f.predicate == "city" and self._time else f for f in found]
                self._found += found
                self._latest = found or self._latest
        return [
            replace(finding, person=self._named.get(finding.person.relation, finding.person))
            if finding.person.name is None
            else finding
            for finding in self._found
        ]

    def _read_clause(self, clause: Clause) -> list[Finding]:
        if _APOLOGY.sub("", clause.text) in grammar.CORRECTIONS:
            self._begin_correction()
            return []
        self._standing = self._standing or (instructions.is_standing(clause.text) and not clause.text.startswith("我"))
        if style := instructions.reply_style(clause.text, standing=self._standing):
            return self._instruction(clause, *style)
        statement = self._answer(clause) or parse(clause.text, clause.start) or self._fragment(clause)
        if statement is None:
            more = self._more_of_a_list(clause)
            return more or self._pass_over(clause)
        found = self._state(statement, clause)
        if self._correcting and found:
            self._correcting = False
            if any(old.predicate == found[0].predicate for old in self._latest):
                self._found = [old for old in self._found if old not in self._latest[-1:]]
        return found

    def _begin_correction(self) -> None:
        if last := (self._latest[-1] if self._latest else self._told_before):
            self._correcting = True
            self._expected = answers.answers_for(last.predicate)
            self._subject, self._subject_was_said = last.person, True

    def _instruction(self, clause: Clause, start: int, end: int, lasting: bool) -> list[Finding]:
        finding = Finding(
            USER,
            "reply_style",
            (clause.start + start, clause.start + end),
            (clause.start, clause.end),
            lasting=lasting,
            claimed=clause.claimed,
        )
        last = self._found[-1] if self._found else None
        # A style holds one value, so the parts of one instruction must stay together.
        if last and last.predicate == "reply_style" and last.lasting and clause.start - last.quote[1] <= 2:
            self._found.pop()
            return [replace(last, value=(last.value[0], finding.value[1]), quote=(last.quote[0], clause.end))]
        return [finding]

    def _answer(self, clause: Clause) -> Statement | None:
        if not self._expected or answers.evades(clause.text):
            return None
        full = parse(clause.text, clause.start)
        short = parse(clause.text, clause.start, self._expected)
        if short and full and (self._is_sentence(full) and not _same_predicate(short, full)):
            return None
        return full if full and short and _same_predicate(short, full) else short

    @staticmethod
    def _is_sentence(statement: Statement) -> bool:
        return statement.opening.mention is not None or statement.pattern.subject == "optional"

    def _fragment(self, clause: Clause) -> Statement | None:
        introducing = any(f.predicate in ("name", "age", "city", "hometown") for f in self._latest)
        statement = parse(clause.text, clause.start, FRAGMENTS) if introducing else None
        return statement if statement and statement.opening.mention is None else None

    def _state(self, statement: Statement, clause: Clause) -> list[Finding]:
        opening, pattern = statement.opening, statement.pattern
        mood = self._carry_time(opening.mood)
        unsaid = opening.mention is None and not self._subject_was_said and pattern.subject != "inside"
        person = USER if pattern.subject == "inside" else self._take_subject(opening)
        if person is None or (unsaid and pattern.subject != "optional" and ":" not in clause.text):
            return []
        if pattern.subject == "said" and opening.mention is None:
            return []
        found = findings_of(statement, clause, person, mood)
        if unsaid:
            found = [replace(f, confidence=min(f.confidence, _UNSAID_SUBJECT_CONFIDENCE)) for f in found]
        if person.is_stranger:
            return [replace(f, confidence=min(f.confidence, 0.65)) for f in found if self._is_acquaintance(f)]
        self._subject_was_said = True
        self._expected = ()
        self._follow(statement, clause, person, found)
        return self._naming(opening, clause) + found

    def _is_acquaintance(self, finding: Finding) -> bool:
        name = self._text[slice(*finding.person.name or (0, 0))]
        if finding.predicate == "allergy":
            return True
        return finding.predicate in _KNOWN_OF_STRANGERS and not subjects.is_public_figure(name) and not name.isascii()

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

    def _follow(self, statement: Statement, clause: Clause, person: Person, found: list[Finding]) -> None:
        """After 我有个女儿 or 我养了只猫, a clause with no subject is about her, or it."""
        for finding in found:
            if finding.predicate == "name" and person.relation and finding.claimed and not finding.retracts:
                self._named[person.relation] = replace(person, name=finding.value)
        for capture in statement.captures[-1:]:
            words = clause.text[capture.start : capture.end]
            if capture.predicate in ("family", UNNAMED) and words in lexicon.RELATIONS and person == USER:
                self._subject = self._other = Person(words, at=clause.start + capture.start)
            elif capture.predicate in ("pet", "owns", "family"):
                self._subject = self._other = None

    def _naming(self, opening: Opening, clause: Clause) -> list[Finding]:
        """The name in 我同事王磊."""
        person = opening.mention.person if opening.mention else None
        if not person or not person.relation or not person.name:
            return []
        self._named[person.relation] = person
        claimed = clause.claimed and Mood.UNCLAIMED not in opening.mood
        return [Finding(person, "name", person.name, (clause.start, person.name[1]), claimed=claimed)]

    def _more_of_a_list(self, clause: Clause) -> list[Finding]:
        """The 游泳 of 我喜欢爬山，游泳."""
        last = self._found[-1] if self._found else None
        if (
            not last
            or last.predicate not in _LISTED
            or clause.start - last.quote[1] > 1
            or grammar.asks(clause.text, clause.mark)
        ):
            return []
        joiner = grammar.LIST_CONTINUERS.at(clause.text)
        statement = parse(clause.text[len(joiner) :], 0, answers.answers_for(last.predicate))
        if statement is None or statement.opening.end or answers.evades(clause.text):
            return []
        rest = replace(clause, text=clause.text[len(joiner) :], start=clause.start + len(joiner))
        found = findings_of(statement, rest, last.person, Mood.PLAIN)
        if not all(_is_item(self._text[slice(*f.value)], joined=bool(joiner)) for f in found):
            return []
        return [replace(last, value=f.value, quote=f.quote) for f in found]

    def _pass_over(self, clause: Clause) -> list[Finding]:
        """A clause that states nothing may still set the subject or the time."""
        readings = openings(clause.text, clause.start)
        first = readings[0].mention
        opening = max((o for o in readings if o.mention == first), key=lambda o: o.end)
        self._carry_time(opening.mood)
        rest = clause.text[opening.end :]
        if opening.mention is not None:
            person = self._take_subject(opening)
            # 我的猫很乖 and 我认识一个人 bring in someone whom the next clause may be about.
            if person == USER and _brings_in_another(clause.text[opening.mention.end - 1 :], rest):
                self._subject = self._other = None
        elif subjects.changes_topic(rest):
            self._subject = None
        if rest and not answers.YES.at(rest):
            self._expected = ()
        return []


def _same_predicate(one: Statement, other: Statement) -> bool:
    return bool(other.captures) and one.captures[0].predicate == other.captures[0].predicate


def _brings_in_another(from_owner: str, rest: str) -> bool:
    if re.search("[个位只条家款部本]|" + "|".join(lexicon.RELATIONS), rest) and not re.search("问题|想问|是个", rest):
        return True
    return subjects.changes_topic(rest) or (from_owner.startswith("的") and subjects.changes_topic(from_owner[1:]))


def _is_item(text: str, *, joined: bool) -> bool:
    words = tagged(text)
    if text in lexicon.PASTIMES:
        return True
    return kinds.is_thing(text) and len(words) <= (3 if joined else 1) and words[-1].tag[0] in "ne"


def _tells_of_a_trip(text: str) -> bool:
    return grammar.TRAVELLING.within(text)


def _run_on_parts(clause: Clause) -> Iterator[Clause]:
    """Cuts 我对芒果过敏有什么推荐吗 where a whole statement ends and another clause begins."""
    openers = [found.start() for found in grammar.CLAUSE_OPENERS.find_all(clause.text) if found.start() >= 3]
    edges = boundaries(clause.text) if openers else set()
    start = 0
    for cut in openers:
        left = clause.text[start:cut].rstrip()
        if (
            cut not in edges
            or len(left) < 3
            or left[-1] in grammar.GOVERNORS
            or left[-1] == "的"
            and clause.text[cut] != "我"
        ):
            continue
        if parse(left, clause.start + start):
            yield replace(clause, text=left, start=clause.start + start, mark="")
            start = cut
    yield replace(clause, text=clause.text[start:], start=clause.start + start)
