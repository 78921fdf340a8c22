"""Reads a request as one or more questions: what to embed for each, its words, and what sort of answer it wants."""

import re
from dataclasses import dataclass

from tiermem.internal.v1.vector_pb2 import FindRequest
from vector_svc.ranking import words
from vector_svc.ranking.passages import split

_LONGEST = 4000  # characters. Of a longer text the start and the end are read, where people put what they ask
_MOST_QUESTIONS = 3

_QUESTION_END = re.compile(r"(?<=[?？])(?![?？!！\"”])")
_LEANS = re.compile(
    r"\b(?:it|its|that|those|them|they|their|he|she|him|his|her|ones?|so)\b|[它她]|(?<![其们])他(?!们)|[这那][个些里]",
    re.I,
)
_SENTENCE = re.compile(
    r"\?|\b(?:what|when|where|which|who|why|how|did|does|do|is|was|i|you)\b|[吗呢哪谁我你]|什么|怎么|多少"
)
_WANTS_TIME = re.compile(
    r"^\W*when\b|\bhow long\b|\b(?:what|which) (?:year|month|week|day|date|time)\b|\bhow many (?:days|weeks|months|years)\b"
    "|什么时候|啥时候|何时|哪一?[天年]|几[月号]|多久"
)
_WANTS_NAME = re.compile(
    r"^\W*(?:where|who|which)\b|\bnames?\b|^\W*what (?:\w+ )?\w+s (?:has|have|did|does|do)\b|哪[本部首]"
)
_WANTS_LIST = re.compile(
    r"^\W*(?:what|which) (?:\w+ ){0,3}\w+s (?:has|have|did|does|do|are)\b|^\W*(?:what are|(?:what|where|who) (?:has|have))\b"
    r"|\bhow many\b|哪些|几次"
)
_OF_ASSISTANT = re.compile(
    r"\b(?:did|have|had) you\b|\byou(?:'ve)? (?:\w+ )?(?:said|told|gave|wrote|\w+[^e\W]ed)\b|\byour (?:\w+ )?(?:advice|answer|suggestion|recommendation)"
    "|你(?:之前|以前|上次|刚才|昨天)|你.{0,4}(?:说|推荐|建议|提|写)(?:过|的|了)"
)
_OF_USER = re.compile(r"\b(?:i|me|my|myself)\b|我")
_PROFILE_TERMS = frozenset(
    words.terms_of("know remember recall tell describe learned everything anything far memory information facts please")
    + words.terms_of("知道 记得 记住 了解 关于 介绍 描述 信息 事情 事 人 什么样 所有")
)

_ADVICE = re.compile(
    r"\b(?:recommend|suggest)(?:ions?|ations?)?\b|\bshould I\b|\bwhat are some\b|\bthe best\b|\bhow (?:can|do) I\b",
    re.I,
)
_ADVICE_ZH = re.compile("推荐|建议|我(?:应该|该)|(?:吃|喝|买|看|玩|送)点?(?:什么|啥)好")
_COURTESY = frozenset(
    words.terms_of("recommend suggest good great best please help looking want need try tell find give like")
)
_COURTESY_ZH = re.compile(
    "(?:请|麻烦)?你?(?:能不能|可以|能)?(?:给我|帮我|为我)?推荐(?:一下|一些|[一几][个款部本家首种])?(?![过的了])"
)
_WORD = re.compile(r"[\w'’-]+")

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

    @property
    def is_sentence(self) -> bool:
        """Otherwise it is a few words to look up."""
        return bool(self.earlier or _SENTENCE.search(self.text))

    @property
    def wants_advice(self) -> bool:
        return bool(_ADVICE.search(self.text) or _ADVICE_ZH.search(self.text))

    @property
    def wants_time(self) -> bool:
        return bool(_WANTS_TIME.search(self.text))

    @property
    def wants_list(self) -> bool:
        return bool(_WANTS_LIST.search(self.text))

    @property
    def wants_name(self) -> bool:
        return bool(_WANTS_NAME.search(self.text))

    @property
    def of_assistant(self) -> bool:
        """It asks what the assistant said."""
        return bool(_OF_ASSISTANT.search(self.text))

    @property
    def of_user(self) -> bool:
        return bool(_OF_USER.search(self.text))

    @property
    def wants_profile(self) -> bool:
        """It asks about the user and nothing in particular: "What do you know about me?"."""
        return (
            self.of_user
            and len(self.text) < 100
            and _PROFILE_TERMS.issuperset(words.terms_of(self.text))
            and bool(_PROFILE.search(self.text))
        )


_PROFILE = re.compile(
    r"\b(?:about|of|on|describe|know|remember) (?:me|myself)\b|\bwho am i\b|关于我|我是|(?:了解|记得|知道|介绍|描述|对)(?:一下)?我|我的"
)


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
    subjects = _subjects(text)
    to_embed = _ends(_without_names(text, subjects) if subjects else _without_courtesy(text))
    return Question(
        text=words.normalise(text),
        earlier=words.normalise(earlier),
        to_embed=f"{split(earlier)[0][:200]} {to_embed}" if earlier else to_embed,
        capitalised=frozenset(words.normalise(word) for word in re.findall(r"\b[A-Z]\w+", text)),
        subjects=tuple(words.terms_of(" ".join(subjects))),
    )


def _subjects(text: str) -> list[str]:
    """The people that a question in the third person is about, in order."""
    if _OF_USER.search(text.lower()):
        return []
    return list(dict.fromkeys(match[match.lastindex or 0] for match in _SUBJECT.finditer(text)))[:4]


def _without_names(text: str, subjects: list[str]) -> str:
    """A name swamps an embedding, so that "What did Ada bake?" finds "Hi Ada!". Keywords match names better."""
    for name in subjects:
        text = re.sub(rf"\b{name}\b", "they", re.sub(rf"\b{name}['’]s?(?= )", "their", text))
    return re.sub(r"\b(?:his|her)\b(?= )", "their", text) if subjects else text


def _without_courtesy(text: str) -> str:
    """A request for advice is embedded by its subject alone, or it finds other requests for advice."""
    if _ADVICE.search(text) and not _OF_ASSISTANT.search(text.lower()):
        return " ".join(word for word in _WORD.findall(text) if not _COURTESY.issuperset(words.terms_of(word))) or text
    return _COURTESY_ZH.sub("", text) or text


def _ends(text: str) -> str:
    """As much as the model reads."""
    first, *rest = split(text)
    return f"{first[: len(first) // 2]} {rest[-1][-len(first) // 2 :]}" if rest else first
