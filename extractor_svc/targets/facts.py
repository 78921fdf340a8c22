"""How fully a fact accounts for a request: its subject, its predicate and its value."""

from collections.abc import Set

from extractor_svc.targets.candidate import ATTITUDES, WORDS_TO_SPARE_ONE, Candidate, Fit
from extractor_svc.targets.people import People
from extractor_svc.targets.terms import Reading, Term, Wording, is_category, is_light
from language.text import language_of
from svc_kit.memory.vocabulary import Vocabulary

# With multilingual MiniLM, a fact with a neighbouring value (walnuts for 花生) reaches about 0.67. A message with one
# reaches 0.9, so no similarity is enough for a message.
_TRANSLATION_SIMILARITY = 0.75
_DEFAULT_PREDICATES = frozenset(predicate.name for predicate in Vocabulary())
_JOINS = ("", " ", "-", "'s ", "的")


def fit_fact(request: Reading, fact: Candidate, exact: Set[str], people: People, vocabulary: Vocabulary) -> Fit:
    """`exact` holds the request's names and numbers, which nothing else can stand in for."""
    words = list(request.words)
    if fact.is_mine:
        # "my sister's city" is not mine, though "my sister" may be the value of a fact of mine.
        if request.relations and not request.relations <= fact.value.relations:
            return Fit.NONE
        names_person = bool(request.relations)
    else:
        person = people[fact.memory.subject]
        words = [word for word in words if not person.names.holds(word)]
        names_person = len(words) < len(request.words) or bool(request.relations & person.relations)
        if not names_person and (request.first_person or request.relations or not words):
            return Fit.NONE
    if (request.possesses and fact.predicate in ATTITUDES) or (
        request.negated and fact.predicate in ("likes", "favorite")
    ):
        return Fit.NONE

    label = _label(fact.memory.predicate, vocabulary)
    in_value = [word for word in words if fact.wording.holds(word)]
    left = [
        word
        for word in words
        if not (word in in_value or label.holds(word) or is_light(word, request) or (in_value and is_category(word)))
    ]
    has_value = bool(in_value) or (names_person and fact.is_mine)
    if not all(label.holds(cue) or _fits_cue(cue, fact, has_value) for cue in request.cues):
        return Fit.NONE

    if not left:
        return Fit.FACT if has_value or names_person or request.cues or any(map(label.holds, words)) else Fit.NONE
    if in_value and _only_adds(request, fact, in_value, left, exact, people):
        return Fit.VALUE_AND_MORE
    is_close = fact.memory.similarity >= _TRANSLATION_SIMILARITY and not any(word.text.isdigit() for word in left)
    return Fit.TRANSLATION if is_close and language_of(fact.content) != language_of(request.text) else Fit.NONE


def _label(predicate: str, vocabulary: Vocabulary) -> Wording:
    """The words that name a predicate. The lexicon has those of the default ones."""
    if predicate in _DEFAULT_PREDICATES:
        return Wording("")
    return Wording(f"{predicate.replace('_', ' ')} {vocabulary[predicate].description}")


def _fits_cue(cue: Term, fact: Candidate, has_value: bool) -> bool:
    if has_value:
        return fact.predicate in cue.allows or fact.wording.holds(cue)
    if fact.predicate == "note":  # It may say in its value what a predicate would: "my address is …".
        return not fact.value.relations and any(cue.means & own.means for own in fact.value.cues)
    return fact.predicate in cue.means


def _only_adds(
    request: Reading, fact: Candidate, in_value: list[Term], left: list[Term], exact: Set[str], people: People
) -> bool:
    """The extra words add detail, as in "Lyon, in France", and don't make it another thing, as in "New York"."""
    named = Wording(request.text)
    if not all(named.holds(word) or is_light(word, fact.value) for word in fact.value.words):
        return len(left) == 1 and len(in_value) + 1 >= WORDS_TO_SPARE_ONE and left[0].text not in exact
    is_compound = any(
        request.text[min(word.end, extra.end) : max(word.start, extra.start)] in _JOINS
        for word in in_value
        for extra in left
    )
    is_anothers = fact.is_mine and any(extra.text in people.subjects or extra.start == 0 for extra in left)
    names_predicate = any(fact.predicate in cue.means for cue in request.cues)
    return not is_compound and not is_anothers and (names_predicate or len(left) < len(in_value))
