"""Cuts a sentence into clauses, and works out for each whom it is about, its tense, and whether it is claimed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from extractor_svc.rules.english import lexicon, patterns, phrases
from extractor_svc.rules.english.parser import Word, Words
from extractor_svc.rules.english.phrases import ends_with, entry_end, holds, norm_at, skip

Stance = Literal["claimed", "doubted", "asked", "unclaimed"]
Tense = Literal["present", "progressive", "perfect", "past", "former"]

_FINITE = ("VBP", "VBZ", "VBD", "MD")
_BEFORE_VERB = (
    lexicon.ADVERBS | lexicon.HEDGES | lexicon.HARDLY | {"not", "never", "no longer", "once", "previously", "formerly"}
)
# Verbs that open a clause of their own after "and", whatever the tagger makes of them.
_SURE_VERBS = frozenset({
    "live in", "lives in", "work at", "work as", "work for", "work in", "works at", "works as", "works for", "works in",
    "love", "loves", "hate", "hates", "likes", "enjoy", "enjoys", "prefer", "prefers", "dislike", "dislikes", "am",
    "own a", "moved to", "speak", "speaks",
})  # fmt: skip
_COMMON_VERBS = lexicon.NOT_ACTIONS | lexicon.ROUTINES | lexicon.ONGOING | {"own", "drive", "volunteer"}
_ABOUT_PEOPLE = frozenset({"is", "has", "lives", "works", "loves", "likes", "hates", "moved", "does", "can", "enjoys"})


@dataclass(frozen=True)
class Subject:
    kind: Literal["me", "person", "pronoun", "named", "other"]
    relation: Words = ()
    name: Words = ()
    owns: bool = False
    """The clause is about something of theirs: "my name", "her birthday"."""


@dataclass(frozen=True)
class Clause:
    subject: Subject
    lead: Words
    """What stands between the clause before and this one: "but", "if", "on Sundays"."""
    span: Words
    words: Words
    """What patterns match."""
    stance: Stance = "claimed"
    tense: Tense = "present"
    negation: Word | None = None
    adverbs: Words = ()
    sequel: Words = ()
    """The rest of the sentence."""
    greeted: bool = False


@dataclass(frozen=True)
class _Opening:
    start: int
    verb: int
    subject: Subject | None
    """None if it shares the subject of the clause before."""


def split(words: Words) -> list[Clause]:
    openings = list(_openings(words))
    clauses: list[Clause] = []
    lead_start = 0
    for number, opening in enumerate(openings):
        is_last = number + 1 == len(openings)
        limit = len(words) if is_last else openings[number + 1].start
        end = _trim(words, opening.verb, limit, is_last)
        if not is_last and opening.subject == Subject("other") and _only_leads_in(words[opening.start : end]):
            continue
        before = clauses[-1] if clauses else None
        subject = opening.subject or (before.subject if before else Subject("me"))
        if not opening.subject and subject.owns:
            subject = Subject("other")
        clause = Clause(
            subject, words[lead_start : opening.start], words[opening.start : end], words[opening.verb : end]
        )
        clause = _with_verb_group(clause)
        stance = _stance(clause, before, shares_subject=not opening.subject)
        if is_last and _ends_in_question(words, clause, before):
            stance = "unclaimed"
        if not opening.subject and before and before.tense == "former" and norm_at(clause.lead, 0) != "but":
            clause = replace(clause, tense="former")
        if clause.tense == "past" and holds(clause.adverbs, {"almost", "nearly"}):
            stance = "unclaimed"
        if stance == "claimed" and holds(clause.adverbs, lexicon.HEDGES | {"may", "might"}):
            stance = "doubted"
        clauses.append(replace(clause, stance=stance, sequel=words[end:], greeted=words[0].norm in lexicon.GREETINGS))
        lead_start = end
    return clauses


def with_objects_resolved(clauses: list[Clause]) -> list[Clause]:
    """The "them" of "I used to hate olives, but now I love them" is the olives."""
    resolved = clauses[:1]
    for before, clause in pairwise(clauses):
        tastes = all(one.words and one.words[0].lemma in ("like", "love", "hate", "enjoy") for one in (before, clause))
        if tastes and before.tense in ("former", "past") and norm_at(clause.words, 1) in ("it", "them"):
            clause = replace(clause, words=[clause.words[0], *before.words[1:]])
        resolved.append(clause)
    return resolved


def _only_leads_in(words: Words) -> bool:
    """ "On Sundays", "this week" and "sorry" are no clauses: they lead into one."""
    if [word.norm for word in words] == ["sorry"]:
        return True
    return (
        len(words) <= 5
        and holds(words, lexicon.OFTEN | lexicon.BRIEFLY | lexicon.BYGONE | lexicon.FOR_NOW | lexicon.SOMEDAY)
        and not any(map(_is_finite, words))
    )


def _openings(words: Words) -> Iterator[_Opening]:
    at, last = 0, None
    while at < len(words):
        at_break = at == 0 or words[at - 1].is_mark or words[at - 1].norm in lexicon.CONNECTIVES
        if at == 1 and words[0].norm in ("as", "being") and words[1].norm in ("a", "an"):
            at_break = False
        opening = _personal(words, at, at_break)
        if not opening and at_break and not words[at].is_mark:
            if last and last.subject != Subject("other") and _continues(words, at, last):
                opening = _Opening(at, at, None)
            elif not last and entry_end(
                words, skip(words, at, {"just", "recently", "currently"}), patterns.BARE_OPENINGS
            ):
                opening = _Opening(at, at, Subject("me"))
            elif (not last or last.subject == Subject("other") or _starts_other(words, at)) and (
                words[at].norm not in lexicon.CONNECTIVES - {"as"}
            ):
                opening = _Opening(at, at, Subject("other"))
        if opening:
            yield opening
            last = opening
        at = max(at + 1, opening.verb if opening else 0)


def _personal(words: Words, at: int, at_break: bool) -> _Opening | None:
    norm = words[at].norm
    if norm in ("i", "we"):
        return _Opening(at, at + 1, Subject("me"))
    if norm in ("he", "she") or (norm == "who" and _follows_person(words, at)):
        return _Opening(at, at + 1, Subject("pronoun"))
    after_verb = at > 0 and (words[at - 1].norm in lexicon.SUBORDINATORS or words[at - 1].tag.startswith(("VB", "UH")))
    if norm in lexicon.POSSESSIVES:
        opening = _possessed(words, at)
        if opening and norm_at(words, opening.verb - 1) == "who":
            return opening
        if (
            norm == "my"
            and norm_at(words, at - 1) in ("given", "with", "of", "considering")
            and "allergy" in (norm_at(words, at + 2), norm_at(words, at + 3))
            and not _relation_end(words, at + 1)
        ):
            return _Opening(at, at, Subject("me", owns=True))
        runs_on = norm_at(words, at + 1) in ("name", "favorite", "birthday") and norm_at(words, at - 1) != "is"
        is_subject = after_verb and any(word.role.startswith("nsubj") for word in words[at + 1 : at + 4])
        return opening if at_break or norm_at(words, at - 1) in ("both", "all") or runs_on or is_subject else None
    if at_break and (end := next(phrases.sure_name(words, at), 0)) and words[at].tag.startswith("NN"):
        if norm_at(words, end) == "'s":
            return _Opening(at, end, Subject("named", name=words[at:end], owns=True))
        if norm_at(words, end) == "," and norm_at(words, end + 1) == "my" and (known := _relation_end(words, end + 2)):
            if norm_at(words, known) == ",":
                return _Opening(at, known + 1, Subject("person", words[end + 2 : known], words[at:end]))
        elif norm_at(words, end) == "is" and norm_at(words, end + 1) == "my":
            relation = next(phrases.headed_by(lexicon.PEOPLE)(words, end + 2), 0)
            return _Opening(at, end, Subject("person", words[end + 2 : relation], words[at:end])) if relation else None
        if norm_at(words, skip(words, end, lexicon.ADVERBS)) in _ABOUT_PEOPLE:
            return _Opening(at, end, Subject("named", name=words[at:end]))
    return None


def _follows_person(words: Words, at: int) -> bool:
    """The "who" of "I have a son who is vegan"."""
    at -= norm_at(words, at - 1) == ","
    at -= 2 * (norm_at(words, at - 2) in lexicon.NAMED)
    return at > 0 and holds(words[:at], {"have"}) and bool(entry_end(words, at - 1, lexicon.PEOPLE))


def last_mentioned(words: Words) -> Words:
    """The last person that these words name by relation: the "dad" of "a gift for my dad"."""
    for at in range(len(words) - 2, -1, -1):
        introduces = words[at].norm in ("my", "our") or (
            words[at].norm in ("a", "an") and norm_at(words, at - 1) in ("have", "got")
        )
        if introduces and (end := _relation_end(words, at + 1)) and next(phrases.noun(words, at), end) == end:
            return words[at + 1 : end]
    return ()


def _possessed(words: Words, at: int) -> _Opening | None:
    """A subject that starts with "my": a person, something of a person's, or something of the user's."""
    mine = words[at].norm in ("my", "our")
    end = _relation_end(words, at + 1)
    if not end:
        has_verb = any(_is_finite(word) for word in _until_break(words, at + 2))
        return _Opening(at, at, Subject("me" if mine else "pronoun", owns=True)) if has_verb else None
    relation, name = words[at + 1 : end], words[:0]
    start = end + (norm_at(words, end) in (",", "(", "named", "called"))
    if name_end := next(phrases.sure_name(words, start), 0) or _lower_case_name(words, start, start == end):
        name, end = words[start:name_end], name_end + (start > end and norm_at(words, name_end) in (",", ")"))
    if norm_at(words, end) == "and" and norm_at(words, end + 1) == "i":
        return _Opening(at, end + 2, Subject("me"))
    if not mine or (norm_at(words, end) == "'s" and _relation_end(words, end + 1)):
        return _Opening(at, end, Subject("other"))
    if norm_at(words, end) == "'s":
        return _Opening(at, end, Subject("person", relation, name, owns=True))
    end += norm_at(words, end) == ","
    end += norm_at(words, end) == "who"
    verb = skip(words, end, _BEFORE_VERB)
    if verb < len(words) and (
        words[verb].tag.startswith(("VB", "MD"))
        or words[verb].norm in _ABOUT_PEOPLE | _SURE_VERBS | {"like", "live", "work"}
    ):
        return _Opening(at, end, Subject("person", relation, name))
    return None


def _relation_end(words: Words, at: int) -> int:
    for position in range(at, min(at + 4, len(words))):
        word = words[position]
        if word.norm in lexicon.FAVORED or word.norm == "dream":
            break
        if word.norm.endswith("-year-old") and (position + 1 == len(words) or _is_finite(words[position + 1])):
            return position + 1
        if entry_end(words, position, lexicon.PEOPLE) and not entry_end(words, position + 1, lexicon.PEOPLE):
            return position + 1
        if not (
            word.tag.startswith(("JJ", "CD"))
            or word.norm in ("best", "work", "step", "year", "twin", "baby")
            or norm_at(words, position + 1) in ("teacher", "tutor", "coach")
        ):
            break
    return 0


def _lower_case_name(words: Words, at: int, adjacent: bool) -> int:
    """The "ines" of "my sister ines lives in porto"."""
    if not adjacent or norm_at(words, at + 1) not in _ABOUT_PEOPLE or not words[at].text.isalpha():
        return 0
    ordinary = _BEFORE_VERB | lexicon.AUXILIARIES | lexicon.SUBORDINATORS | lexicon.POINTERS | _ABOUT_PEOPLE
    if norm_at(words, at + 1) in lexicon.AUXILIARIES and words[at].tag != "NNP":
        return 0
    return at + 1 if words[at].norm not in ordinary and not words[at].tag.startswith(("RB", "IN", "CC")) else 0


def _until_break(words: Words, at: int) -> Iterator[Word]:
    for word in words[at : at + 9]:
        if word.norm in ("i", "we", "and", "but", "you"):
            return
        yield word


def _is_finite(word: Word) -> bool:
    return word.tag in _FINITE or word.norm in lexicon.AUXILIARIES or word.norm in ("falls", "include", "loves")


def _continues(words: Words, at: int, last: _Opening) -> bool:
    """Whether a second verb of the same subject starts here: "I live in Leeds and *work* from home"."""
    if at == 0 or words[at - 1].norm not in (",", "and", "but", "yet", "so", "then", "though"):
        return False
    verb = _skip_adverbs(words, at)
    if verb == len(words) or norm_at(words, verb + 1) in ("you", "i", "u", "me", "there", "it"):
        return False
    word = words[verb]
    if word.norm in lexicon.AUXILIARIES or entry_end(words, verb, _SURE_VERBS):
        return verb + 1 < len(words) and not words[verb + 1].is_mark
    if word.norm in ("living", "working", "studying") and norm_at(words, verb + 1) in ("in", "at", "as", "for"):
        return words[skip(words, last.verb, _BEFORE_VERB)].lemma == "be"
    in_infinitive = any(word.tag == "TO" for word in words[last.verb : at]) and words[at - 1].norm != "but"
    if word.tag == "VB" and word.norm not in _COMMON_VERBS and norm_at(words, verb + 1) not in lexicon.ARTICLES:
        return False  # the tagger takes many a noun in a list for a verb
    has_complement = verb + 1 < len(words) and not words[verb + 1].is_mark
    is_verb = (
        has_complement and word.tag in (*_FINITE, "VB") and word.role in ("conj", "ROOT") and word.head_role != "xcomp"
    )
    return (is_verb and not in_infinitive and words[at - 1].norm not in (",", "so")) or (
        word.norm == "like" and words[at - 1].norm != ","
    )


def _starts_other(words: Words, at: int) -> bool:
    """Whether a clause with an impersonal subject, a question or a request starts here."""
    word = words[at]
    if word.norm in lexicon.QUESTION_WORDS | lexicon.AUXILIARIES | {"please", "it", "you", "they", "there", "any"}:
        return True
    if word.tag == "VB" and words[at - 1].norm in (",", "so", ";", ":", "-"):
        return word.role != "conj" or norm_at(words, at + 1) in ("me", "a", "some")
    if entry_end(words, at, {"call me"}):
        return True
    end = next(phrases.noun(words, at), at)
    return end < len(words) and _is_finite(words[end]) and any(word.role.startswith("nsubj") for word in words[at:end])


def _trim(words: Words, start: int, end: int, is_last: bool) -> int:
    """Leave the words that lead into the next clause to it."""
    links = lexicon.CONNECTIVES | lexicon.SUBORDINATORS | {"now", "actually", "sorry", "no", "wait", "oops", "typo"}
    linked = False
    for at in range(end - 1, start, -1):
        word = words[at]
        if word.norm == '"' and sum(other.norm == '"' for other in words[start : at + 1]) % 2 == 0:
            break
        if not (word.is_mark or (not is_last and word.norm in links and not (linked and word.norm == "now"))):
            break
        linked = linked or word.is_mark or word.norm in lexicon.CONNECTIVES
        end = at
    return end


def _with_verb_group(clause: Clause) -> Clause:
    words = clause.words
    if clause.subject.owns or clause.subject.kind == "other":
        verb = next((at for at, word in enumerate(words) if word.lemma == "be" or word.norm == "has"), None)
        if clause.subject.owns and words:
            words = [replace(words[0], norm="my", lemma="my"), *words[1:]]
        if verb is None:
            return replace(clause, words=words)
        group = _from_main_verb(replace(clause, words=words[verb:]), progressive=False)
        return replace(group, words=[*words[:verb], *group.words])
    return _from_main_verb(clause, progressive=True)


def _from_main_verb(clause: Clause, progressive: bool) -> Clause:
    """Take auxiliaries and adverbs off, and note the tense. In "my hobby is fishing" nothing is in the progressive."""
    words = clause.words
    at, tense = 0, clause.tense
    adverbs: list[Word] = []
    modal: list[Word] = []
    while True:
        verb = _skip_adverbs(words, at)
        adverbs += words[at:verb]
        if verb >= len(words):
            return replace(clause, words=())
        word, after = words[verb], skip(words, verb + 1, _BEFORE_VERB)
        following = words[after] if after < len(words) else None
        at = verb + 1
        if following is None:
            break
        if word.norm == "used" and following.norm == "to":
            at, tense = after + 1, "former"
        elif word.norm in ("may", "might") and following.lemma in ("be", "have"):
            adverbs.append(word)
        elif word.norm in lexicon.MODALS:
            modal = [word]
        elif word.lemma == "do" and (holds(words[at:after], {"not"}) or following.lemma in ("like", "love", "have")):
            tense = "past" if word.norm == "did" else tense
        elif word.lemma == "have" and following.norm == "got":
            words = [*words[:after], replace(following, norm="have", lemma="have", tag="VBP"), *words[after + 1 :]]
            if norm_at(words, after + 1) in ("married", "engaged", "divorced", "promoted"):
                words, tense = clause.words, "perfect"
        elif word.lemma == "have" and _is_participle(following, words[after + 1 : after + 2]):
            tense = "past" if word.norm == "had" else "perfect"
        elif progressive and word.lemma == "be" and following.norm.endswith("ing") and _is_progressive(following):
            tense = "past" if word.norm in ("was", "were") or tense == "past" else "progressive"
        else:
            break
    if tense == "present" and not modal and _is_past(word):
        tense = "past"
    rest = after if word.lemma == "be" else verb + 1
    if word.norm.startswith("work") and norm_at(words, hours := skip(words, rest, lexicon.HOURS)) in (
        "at",
        "as",
        "for",
        "in",
    ):
        rest = hours
    rest += word.lemma in ("be", "have") and norm_at(words, rest) == "no"
    adverbs += words[verb + 1 : rest]
    main = [word]
    if word.norm in ("allergic", "based", "from", "born", "a", "big", "huge"):
        main = [replace(word, norm="be", lemma="be", end=word.start), word]
        tense = "past" if word.norm == "born" else "present"
    negation = next((adverb for adverb in adverbs if adverb.norm in ("not", "never", "no")), None)
    if holds(adverbs, {"not only", "not just"}):
        negation = None
    return replace(clause, words=[*modal, *main, *words[rest:]], tense=tense, negation=negation, adverbs=adverbs)


def _skip_adverbs(words: Words, at: int) -> int:
    while (
        (at := skip(words, at, _BEFORE_VERB)) < len(words) and words[at].tag == "RB" and words[at].norm.endswith("ly")
    ):
        at += 1
    return at


def _is_participle(word: Word, after: Words) -> bool:
    if word.norm in ("been", "had", "gone", "quit", "become", "given", "taken", "left"):
        return True
    if word.norm in ("tried", "used", "moved", "started", "lived", "worked"):
        return True
    modifies = word.role == "amod" and bool(after) and after[0].tag.startswith("NN")
    return not modifies and (word.tag in ("VBN", "VBD") or word.norm.endswith("ed")) and word.norm != "red"


def _is_progressive(word: Word) -> bool:
    return word.norm not in ("expecting", "breastfeeding", "outgoing") and not word.capitalized


def _is_past(word: Word) -> bool:
    irregular = word.norm in lexicon.IRREGULAR_PAST or word.norm in ("quit", "outgrew", "fell")
    return irregular or (word.norm.endswith("ed") and not word.norm.endswith("eed"))


def _stance(clause: Clause, before: Clause | None, shares_subject: bool) -> Stance:
    """What the words before a clause make of it."""
    lead = [word for word in clause.lead if word.norm != "that"]
    if holds(lead, lexicon.SUPPOSING) or holds(lead, {"when", "whenever"}):
        return "unclaimed"
    if holds(lead, lexicon.QUESTION_WORDS):
        return "asked"
    if before is None:
        return "claimed"
    if clause.subject.relation and holds(clause.span[: len(clause.subject.relation) + 4], {"who"}):
        return "unclaimed" if before.stance == "unclaimed" else "claimed"  # even a question takes it for granted
    governing = [word for word in before.span if word.norm != "that" or ends_with(before.span, {"now that"})]
    if ends_with(governing, {"meant to say", "given", "considering", "now that", "bearing in mind", "keeping in mind"}):
        return "claimed"
    if [word.norm for word in governing] == ["i", "mention"] or ends_with(governing, {"did you know"}):
        return "claimed"
    if not lead or all(word.norm in (":", '"') for word in lead):
        tells_of_self = clause.subject.kind == "pronoun" and before.subject.kind == "person" and not lead
        return (
            before.stance
            if tells_of_self and holds(governing, {"said", "says", "told"})
            else _embedded(governing, before)
        )
    if holds(lead, {"but", "because", "since", "although", "though", "actually", ";"}):
        return "claimed"
    if before.subject.kind == "other" and len(governing) <= 3 and ends_with(governing, lexicon.SUPPOSING):
        return "unclaimed"
    if before.stance == "asked" and not shares_subject:
        return "claimed"
    if ends_with(governing, lexicon.REPORTING) and before.subject.kind != "me":
        return "unclaimed"
    if shares_subject or holds(lead, {"and", "or"}) or before.subject.kind != "other":
        # "When I was young, I…" and "Sorry if I was rude, I…" leave the main clause claimed; a supposed "I" carries on.
        main_clause = (
            not shares_subject and not holds(lead, {"and", "or"}) and holds(before.lead, {"when", "whenever", "sorry"})
        )
        return "claimed" if main_clause or _is_request(before) else before.stance
    return "claimed"


def _is_request(clause: Clause) -> bool:
    return clause.subject.kind == "other" and clause.stance == "claimed"


def _embedded(governing: Words, before: Clause) -> Stance:
    """A clause that follows another with nothing between them: it completes it, or the user left out a stop."""
    if ends_with(governing, lexicon.AFFIRMING):
        asks = norm_at(governing, 0) in ("how", "why", "what") or (before.negation and before.subject.kind == "me")
        return "unclaimed" if asks else before.stance
    if ends_with(governing, lexicon.DOUBTING):
        mine = before.subject.kind == "me" or len(governing) == 1
        return "doubted" if mine and not before.negation and before.stance == "claimed" else "unclaimed"
    if holds(before.lead, {"when", "whenever"}) and len(governing) > 2 and not holds(before.lead, lexicon.SUPPOSING):
        return "claimed"
    if len(governing) > 1 and governing[-1].norm == "is" and not holds(governing, lexicon.QUESTION_WORDS):
        return before.stance  # "The trouble is I'm allergic"
    if [word.norm for word in governing] == ["like"]:
        return "claimed"
    if not governing or governing[-1].norm in lexicon.AUXILIARIES | lexicon.QUESTION_WORDS:
        return "asked"
    if holds(governing, lexicon.REPORTING) and before.subject.kind == "person" and holds(governing, {"doctor"}):
        return "claimed"
    if holds(governing[-5:], lexicon.REPORTING) or ends_with(
        governing, lexicon.SUPPOSING | {"like", "true", "sure", "not"}
    ):
        return "unclaimed"
    if before.subject.kind == "other" and len(governing) > 1:
        asks = governing[0].norm in lexicon.QUESTION_WORDS | lexicon.AUXILIARIES or governing[0].tag == "VB"
        return "unclaimed" if asks or holds(governing, lexicon.SUPPOSING) else before.stance
    return "claimed" if before.stance == "asked" else before.stance


def _ends_in_question(words: Words, clause: Clause, before: Clause | None) -> bool:
    """ "I'm allergic to nuts?" asks; "What can I eat, since I'm allergic to nuts?" tells."""
    if before and (before.stance == "asked" or ends_with(before.span, lexicon.AFFIRMING)):
        return False
    if not any(word.norm == "?" for word in words[-2:]) or (
        before and before.subject.kind == "other" and len(before.span) > 2
    ):
        return False
    return not any(
        word.norm in (",", "-", "—", "any", "so") or word.norm in lexicon.QUESTION_WORDS for word in clause.span
    )
