"""Reads a request as one or more questions: what to embed for each, and whom it names."""

import re
from dataclasses import dataclass

from language import words
from language.stems import search_form
from language.text import has_han
from tiermem.internal.v1.vector_pb2 import FindRequest
from vector_svc.ranking.intent import Intent, intent_of
from vector_svc.ranking.passages import split

_LONGEST = 4000  # characters. Of a longer text the start and the end are read, where people put what they ask
_MOST_QUESTIONS = 3
_MOST_SUBJECTS = 4

_QUESTION_END = re.compile(r"(?<=[?？])(?![?？!！\"”])")
_LEANS = re.compile(
    r"\b(?:it|its|that|those|them|they|their|he|she|him|his|her|ones?|so)\b|[它她]|(?<![其们])他(?!们)|[这那][个些里]",
    re.I,
)
_COURTESY = frozenset(
    words.terms_of("recommend suggest good great best please help looking want need try tell find give like")
)
_COURTESY_ZH = re.compile(
    "(?:请|麻烦)?你?(?:能不能|可以|能)?(?:给我|帮我|为我)?推荐(?:一下|一些|[一几][个款部本家首种])?(?![过的了])"
)
_WORD = re.compile(r"[\w'’-]+")

_FIRST_PERSON = re.compile(r"\b(?:i|me|my)\b")
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_NAME = r"(?!(?:Mom|Mum|Dad|Mother|Father|Grandma|Grandpa|The|My|Our)\b)[A-Z][a-z]+"
_PEOPLE = rf"{_NAME}(?: {_NAME})?(?: and {_NAME}(?: {_NAME})?)?"
_SUBJECT = re.compile(
    rf"\b(?i:did|does|do|has|have|had|will|would|can|could|might|when|that) ({_PEOPLE})(?= [a-z])"
    rf"|\b(?i:is|was|are|were) ({_PEOPLE})(?= [a-z]+ [a-z]| [a-z]+(?:ing|ed)\b)"
    rf"|(?<=[a-z] )({_PEOPLE})(?=['’]s? | [a-z]+ed\b)"
)


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    """Normalised, like `earlier`."""
    earlier: str
    """The turn that a follow-up leans on."""
    to_embed: str
    capitalised: frozenset[str]
    """The words that were written with a capital, normalised."""
    subjects: tuple[str, ...]
    """The names that `to_embed` leaves out."""
    intent: Intent


def query_texts(request: FindRequest) -> list[str]:
    return [question.to_embed for question in questions(request)]


def questions(request: FindRequest) -> list[Question]:
    """One, unless the request puts several that each stand alone."""
    query, earlier = _clipped(request.search.query), _clipped(request.earlier_turn)
    return [_question(text, earlier) for text in ([query] if earlier else _separate(query))]


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST // 2]}\n{text[-_LONGEST // 2 :]}"


def _separate(query: str) -> list[str]:
    *asked, rest = _QUESTION_END.split(query)
    if not 2 <= len(asked) <= _MOST_QUESTIONS:
        return [query]
    asked[-1] += rest
    alone = all(len(words.terms_of(text)) >= 2 for text in asked) and not any(map(_LEANS.search, asked[1:]))
    return [text.strip() for text in asked] if alone else [query]


def _question(text: str, earlier: str) -> Question:
    normalised = search_form(text)
    intent = intent_of(normalised, follows_up=bool(earlier))
    subjects = [] if _FIRST_PERSON.search(normalised) else _subjects(text)
    to_embed = _without_names(text, subjects)
    to_embed = _ends(_without_courtesy(to_embed) if intent.wants_advice else to_embed)
    return Question(
        text=normalised,
        earlier=search_form(earlier),
        to_embed=f"{_opening(earlier)} {to_embed}" if earlier else to_embed,
        capitalised=frozenset(map(search_form, _CAPITALISED.findall(text))),
        subjects=tuple(words.terms_of(" ".join(subjects))),
        intent=intent,
    )


def _subjects(text: str) -> list[str]:
    """The people that a question in the third person is about, in order."""
    return list(dict.fromkeys(match[match.lastindex or 0] for match in _SUBJECT.finditer(text)))[:_MOST_SUBJECTS]


def _without_names(text: str, subjects: list[str]) -> str:
    """A name swamps an embedding, so that "What did Ada bake?" finds "Hi Ada!". Keywords match names better."""
    for name in subjects:
        text = re.sub(rf"\b{name}\b", "they", re.sub(rf"\b{name}['’]s?(?= )", "their", text))
    return re.sub(r"\b(?:his|her)\b(?= )", "their", text) if subjects else text


def _without_courtesy(text: str) -> str:
    """A request for advice is embedded by its subject alone, or it finds other requests for advice."""
    if has_han(text):
        return _COURTESY_ZH.sub("", text) or text
    return " ".join(word for word in _WORD.findall(text) if not _COURTESY.issuperset(words.terms_of(word))) or text


def _opening(text: str) -> str:
    """Little enough to leave the model room for the follow-up."""
    return text[: 60 if has_han(text) else 200]


def _ends(text: str) -> str:
    """As much as the model reads."""
    first, *rest = split(text)
    return f"{first[: len(first) // 2]} {rest[-1][-len(first) // 2 :]}" if rest else first
