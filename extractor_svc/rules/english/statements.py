"""Reads what one clause states, by the patterns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from extractor_svc.rules.english import lexicon, patterns
from extractor_svc.rules.english.clauses import Clause
from extractor_svc.rules.english.matching import Match, Pattern, compile_all, forms
from extractor_svc.rules.english.parser import Words
from extractor_svc.rules.english.phrases import holds, norm_at, skip
from svc_kit.memory.vocabulary import FAVORITE, NOTE, Vocabulary

PERSON = "person"
_SHORT_VALUE_WORDS = 4

# These hold only while they go on: "I learn fast" and "I save for later" are no goals.
_ONLY_ONGOING = frozenset({"learn", "save", "prepare", "look", "try"})
_STEADY = frozenset({"city", "employer", "occupation", "education", "age", "marital_status", "budget", "goal", "pet"})
# Talk of software uses the same verbs: "my goal is to sort the array", "I run the script daily".
_EASILY_MISREAD = frozenset({"goal", "habit", "education", "city", NOTE})
_MODIFIERS = compile_all("""
    from {hometown: PROPER}
    ... living|based|located in {city: PLACE}
    ... working at|for {employer: ORGANIZATION}
    ... working as {occupation: NOUN}
    ... studying {education: NOUN}
    with {health: #conditions+}
    with {pet: #pets}
    with {family: #relatives+}
    with a|an {allergy: SOME} allergy
""")
_OVERTAKEN = compile_all("""
    when i was
    ,? but|and|then then? i? left|quit
""")
_STAY = Pattern("... for a|NUMBER few? day|week|month")
_HABIT = Pattern("{habit: DOING}")
_ANY_ATTRIBUTE = Pattern("my {kind: SOME} be {value: REST}")


@dataclass(frozen=True)
class Statement:
    predicate: str
    start: int
    end: int
    """Where its value lies in the sentence."""
    retracts: bool = False
    lasting: bool = True


def read(clause: Clause, vocabulary: Vocabulary) -> list[Statement]:
    if holds(clause.adverbs, lexicon.HARDLY):
        return []
    if clause.subject.owns and (own := _tenants_own(clause, vocabulary)):
        return own
    if holds(clause.lead, {"one day", "someday", "some day", "next year"}):
        clause = replace(clause, words=[*clause.words, *(word for word in clause.lead if not word.is_mark)])
    statements: list[Statement] = []
    part: Clause | None = clause
    while part and part.words:
        found, end = _read_part(part)
        statements += found
        part = _next_part(part, end, found)
    return statements


def _tenants_own(clause: Clause, vocabulary: Vocabulary) -> list[Statement]:
    """ "My shoe size is 42", where the tenant has a predicate `shoe_size`."""
    if not (match := _ANY_ATTRIBUTE.match(clause.words)):
        return []
    kind, value = match.captures
    predicate = _slug(clause.words[kind.start : kind.end])
    if predicate in Vocabulary() or predicate not in vocabulary:
        return []
    return list(_statements(clause, Match((replace(value, label=predicate),), match.end), changes=False, flips=True))


def _read_part(clause: Clause) -> tuple[list[Statement], int]:
    for group, changes in _groups(clause):
        for pattern in group:
            if (pattern.negative and not clause.negation) or not (match := pattern.match(clause.words)):
                continue
            found = list(_statements(clause, match, changes, flips=not pattern.negative))
            if (
                clause.subject.kind != "other"
                and not clause.negation
                and clause.words[0].lemma == "be"
                and found
                and not changes
            ):
                found += _modifiers(clause, match.end)
            if (
                clause.tense == "progressive"
                and any(one.predicate == "habit" for one in found)
                and not holds(clause.words, {"lesson", "class", "course"})
            ):
                return [], match.end  # "I'm writing letters" is only what they are doing now
            if pattern.negative and found and found[0].predicate == "constraint" and holds(clause.span, lexicon.ENDED):
                found.append(replace(found[0], predicate="habit", start=clause.words[0].start, retracts=True))
            if not (found and found[0].predicate == "passing" and _is_habit(clause)):
                return [replace(one, predicate=NOTE) if one.predicate == "passing" else one for one in found], match.end
    if _is_habit(clause) and (match := _HABIT.match(clause.words)):
        return list(_statements(clause, match, False, flips=True)), len(clause.words)
    return _modifiers(clause, 1) if _is_described(clause) else [], 1


def _groups(clause: Clause) -> Iterator[tuple[Sequence[Pattern], bool]]:
    if clause.subject.owns:
        yield patterns.POSSESSIONS, False
    elif clause.subject.kind == "other":
        yield patterns.OTHERS, False
        if clause.greeted:
            yield patterns.GREETED, False
    else:
        verb = forms(clause.words[0])
        if clause.tense in ("past", "perfect") and not clause.negation:
            yield patterns.CHANGES, True
        if clause.tense == "progressive":
            if not lexicon.ONGOING.isdisjoint(verb):
                yield patterns.STATES, False
        elif _ONLY_ONGOING.isdisjoint(verb) and (clause.tense != "past" or not clause.negation or _never(clause)):
            yield patterns.STATES, False


def _never(clause: Clause) -> bool:
    """ "I never liked olives" still holds."""
    return holds(clause.adverbs, {"never"}) and clause.words[0].lemma in ("like", "enjoy", "care")


def _is_described(clause: Clause) -> bool:
    return clause.subject.kind == "me" and [word.lemma for word in clause.words[:2]] in (["be", "a"], ["be", "an"])


def _modifiers(clause: Clause, at: int) -> list[Statement]:
    """What trails a description: "I'm a nurse *living in Leeds*"."""
    rest = replace(clause, words=clause.words[at:])
    for pattern in _MODIFIERS if not clause.negation else ():
        if match := pattern.match(rest.words):
            return [*_statements(rest, match, False, flips=True), *_modifiers(rest, match.end)]
    return []


def _is_habit(clause: Clause) -> bool:
    if clause.subject.owns or clause.subject.kind == "other" or clause.tense not in ("present", "former"):
        return False
    if not lexicon.NO_HABITS.isdisjoint(forms(clause.words[0])) and not (
        clause.words[0].lemma in ("have", "get") and norm_at(clause.words, 1) in ("up", "coffee", "tea", "breakfast")
    ):
        return False
    if clause.negation:
        return holds(clause.span, lexicon.ENDED) and len(clause.words) <= 6
    if holds([*clause.lead, *clause.words], lexicon.OFTEN):
        return True
    if holds(clause.adverbs, lexicon.USUALLY):
        return clause.words[0].lemma != "see"
    return _is_plain_action(clause)


def _is_plain_action(clause: Clause) -> bool:
    """ "I fix old radios", as a sentence of its own. With "the" it is a step in some account: "I fix the radio"."""
    verb = clause.words[0]
    alone = not clause.lead and all(word.norm in (".", "!") for word in clause.sequel) and clause.span[0].start == 0
    acts = verb.tag in ("VBP", "VB") and verb.norm == verb.lemma and verb.norm not in lexicon.NOT_ACTIONS | {"see"}
    definite = norm_at(clause.words, 1) in ("the", "a", "an") or holds(clause.words, lexicon.POINTERS)
    return alone and acts and clause.span[0].norm == "i" and not definite


def _next_part(clause: Clause, end: int, found: list[Statement]) -> Clause | None:
    """The next complement of the same verb: "I'm 34, *married*, and *a nurse*"; "I like tea but *not coffee*"."""
    words = clause.words
    if clause.subject.owns or clause.subject.kind == "other":
        return None
    link = next((at for at in range(end, len(words)) if words[at].norm in (",", "and", "but")), None)
    if link is None or (not found and link > 5) or holds(words[end:link], lexicon.SUBORDINATORS | {"to"}):
        return None
    start = skip(words, link, lexicon.ADVERBS | {",", "and", "but", "not"})
    between = words[link:start]
    negation = next((word for word in between if word.norm == "not"), None)
    contrasts = bool(negation) or (bool(clause.negation) and holds(between, {"just", "only", "but"}))
    if start == len(words):
        return None
    if contrasts and found:
        value = next((at for at, word in enumerate(words) if word.start >= found[0].start), 1)
        verb = words[: max(value, 1)]
        start += verb[-1].norm == words[start].norm and len(verb) > 1
        return replace(clause, words=[*verb, *words[start:]], negation=negation)
    if words[0].lemma in ("be", "have") and not clause.negation:
        if words[0].lemma == "be" and found and found[-1].predicate != "age" and words[start].capitalized:
            return replace(clause, words=[words[0], *words[start:]]) if words[start].norm in lexicon.TRAITS else None
        return replace(clause, words=[words[0], *words[start:]])
    return None


def _statements(clause: Clause, match: Match, changes: bool, flips: bool) -> Iterator[Statement]:
    kind = next((clause.words[one.start : one.end] for one in match.captures if one.label == "kind"), ())
    values = [one for one in match.captures if one.label != "kind"]
    for capture in values:
        predicate = capture.label.removeprefix("-")
        if predicate == "favorite":
            predicate = FAVORITE + _slug(kind, singular=True) if len(values) == 1 and _slug(kind) else "likes"
        words = _bare(clause.words[capture.start : capture.end], keeps_owner=predicate in ("likes", "dislikes"))
        if predicate in ("likes", "habit") and not clause.negation:
            words = _core(words)
        if any(word.secret for word in words):
            continue
        start, end = (words[0].start, words[-1].end) if words else (clause.span[-1].end,) * 2
        statement = Statement(predicate, start, end, retracts=capture.label.startswith("-"))
        if clause.negation and not flips and predicate != "dislikes" and predicate != "likes":
            statement = _with_negation(statement, clause, capture is values[0])
        if clause.negation and flips:
            if (
                statement.retracts
                or predicate in ("passing", PERSON)
                or (capture is not values[0] and predicate != values[0].label)
            ):
                continue
            if predicate == "likes" and holds(clause.span, lexicon.ENDED):
                yield replace(statement, retracts=True)
                continue
            statement = (
                replace(statement, predicate="dislikes") if predicate == "likes" else replace(statement, retracts=True)
            )
        if predicate in _EASILY_MISREAD and holds(clause.span, lexicon.TECHNICAL) and not statement.retracts:
            continue
        if changes:
            yield replace(statement, lasting=not (predicate in _STEADY and _is_long_ago(clause)))
        elif clause.tense == "former" and not clause.negation:
            yield replace(statement, lasting=False)
            yield replace(statement, retracts=True)
        else:
            yield replace(statement, lasting=_lasts(clause, statement))


def _with_negation(statement: Statement, clause: Clause, is_first: bool) -> Statement:
    """The value of "I don't eat pork" is "don't eat pork"."""
    assert clause.negation
    if statement.predicate == "budget" or statement.retracts or not is_first:
        return statement
    at = clause.span.index(clause.negation)
    helped = at and clause.span[at - 1].norm in lexicon.AUXILIARIES
    return replace(statement, start=clause.span[at - 1 if helped else at].start)


def _lasts(clause: Clause, statement: Statement) -> bool:
    around = [*clause.lead, *clause.span]
    if statement.predicate == "passing" or holds(around, lexicon.BRIEFLY) or holds(clause.lead, lexicon.BYGONE):
        return False
    if clause.tense == "progressive" and statement.predicate != "goal" and _is_a_stay(clause):
        return False
    if holds(around, lexicon.FOR_NOW) and statement.predicate not in _STEADY:
        return False
    if clause.tense == "past" or holds(clause.adverbs, lexicon.BYGONE):
        return statement.retracts or _never(clause)
    if clause.tense == "perfect" and clause.words[0].lemma != "be":
        # "I've lived in Rome" is over; "I've lived in Rome for years" is not.
        return norm_at(clause.sequel, 0) == "since" or holds(clause.span, {"for", "since", "always", "never", "all my"})
    return True


def _is_long_ago(clause: Clause) -> bool:
    """ "I moved to Leeds when I was five" does not say where they live."""
    if holds(clause.span, lexicon.BYGONE | {"temporarily", "for the summer"}):
        return True
    return any(pattern.match(clause.sequel) for pattern in _OVERTAKEN)


def _is_a_stay(clause: Clause) -> bool:
    """ "I'm living in Rome for two months", unlike "I've been living in Rome for two months"."""
    return not holds(clause.span, {"been"}) and _STAY.match(clause.words) is not None


def _bare(words: Words, keeps_owner: bool) -> Words:
    """Without the article or quotation marks, which are no part of a value. "The Hague" keeps its own."""
    words = [word for word in words if word.norm != '"']
    while len(words) > 1 and words[0].norm in ("a", "an", "some", "any", "the", "my", "our"):
        if (words[0].norm == "the" and words[0].capitalized) or (keeps_owner and words[0].norm in lexicon.POSSESSIVES):
            break
        words = words[1:]
    return words


def _core(words: Words) -> Words:
    """A long value without its circumstances: "cooking meals" with food from the garden. The quote keeps them."""
    if len(words) <= _SHORT_VALUE_WORDS or holds(words, {"that", "which", "who"}):
        return words
    links = (
        at
        for at in range(2, len(words))
        if words[at].norm in lexicon.PREPOSITIONS - {"of", "to", "without"} and words[at - 1].norm != "time"
    )
    return words[: next(links, len(words))]


def _slug(words: Words, singular: bool = False) -> str:
    parts = [word.lemma if singular and word is words[-1] and word.tag == "NNS" else word.norm for word in words]
    return "_".join(re.findall("[a-z0-9]+", " ".join(parts)))[:40]
