"""Compares a fact with a text by their words: whether it bears on the text, and whether the text says any more."""

import re
from collections.abc import Sequence
from functools import cache

from language.stems import search_form
from language.text import has_han
from language.words import roots
from svc_kit.memory.vocabulary import FAVORITE
from tiermem.v1.memory_pb2 import Hit

Terms = frozenset[str]
"""English stems, and Chinese characters."""

TASTES = ("likes", "dislikes", "habit", "skill", "goal", "note")
"""Their values are common words, which say nothing of the user unless a sentence ties them together."""

_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_LONGEST_RESTATEMENT = 300  # characters

# Words that add nothing to a statement of a fact, or to the reply that acknowledges it. No negation is among them.
_SMALL_WORDS = """
    a actually also am an and are as at be btw by currently for fyi got hello hey hi i im in is it ive just know me my
    note noted now of oh ok okay on our please really remember so that the these to too understood user very way we well
    with you your 我们你您的了是在有也还很对个一只条和跟都就啊呀哦吧呢嗯好现目前记住请用户特别非常
"""
_STATING_WORDS = {
    "name": "name call 叫名字",
    "age": "age year old 今年岁龄",
    "birthday": "birthday born 生日出",
    "city": "live based move 住家搬到定居",
    "hometown": "from come hometown grew up originally 老家乡人来自",
    "employer": "work employer company job 工作上班公司单位",
    "occupation": "work job 工作职业做当名",
    "education": "study degree graduated from 学历毕业于",
    "diet": "diet follow eat 吃饮食",
    "allergy": "allergic allergy have has 过敏",
    "health": "have has 得患",
    "pet": "have has pet called named name 养叫宠物名字",
    "family": "have has",
    "owns": "have has own 台辆部",
    "likes": "like love enjoy 喜欢爱吃喝",
    "dislikes": "dislike hate don't dont do not like can't stand 讨厌不喜欢爱吃喝",
    "reply_style": "always from 以后",
    "budget": "budget 预算",
    "goal": "want goal 想要目标",
}


_SMALL = roots(_SMALL_WORDS)


def content_terms(text: str) -> Terms:
    return roots(text) - _SMALL


def is_given_away(fact: Hit, reply: str, terms: Terms) -> bool:
    """Whether a reply, in search form and with these terms, gives the fact away.

    A name or an illness does so by its first or longest word, as "your Honda" does for "Honda Jazz". A taste is made of
    common words, and takes them all.
    """
    value = search_form(fact.value)
    is_taste = fact.predicate in TASTES or fact.predicate.startswith(FAVORITE)
    if has_han(value):
        size = len(value) if is_taste else min(len(value), 2 if len(value) <= 3 else 3)
        return any(value[start : start + size] in reply for start in range(len(value) - size + 1))
    own = content_terms(value)
    if is_taste or not own:
        return bool(own) and own <= terms
    return max(sorted(own), key=len) in terms or any(roots(name) <= terms for name in names_in(fact.value)[:1])


def names_in(value: str) -> list[str]:
    return _NAME.findall(value)


def restated(said: Hit, facts: Sequence[tuple[Hit, Terms]]) -> list[int]:
    """The positions of the facts that together say all that the text does. None if it says more.

    Each fact comes with the telling terms of its value.
    """
    terms = content_terms(said.text) if facts and len(said.text) <= _LONGEST_RESTATEMENT else frozenset()
    if not (stated := [(at, fact, value) for at, (fact, value) in enumerate(facts) if value and value <= terms]):
        return []
    others = {search_form(fact.about.name or fact.about.identity) for fact, _ in facts} - {""}
    speaker, left, positions = search_form(said.name), set(terms), []
    for position, fact, value in stated:
        person = person_terms(fact)
        if person & terms or search_form(fact.about.name or fact.about.identity) == (
            speaker if speaker in others else ""
        ):
            left -= value | person | stating_terms(fact.predicate)
            positions.append(position)
    return [] if left else positions


def person_terms(fact: Hit) -> Terms:
    """Empty for a fact about the user."""
    about = fact.about
    return content_terms(f"{about.name or about.identity} {about.relation}") if about.identity else frozenset()


def stating_terms(predicate: str) -> Terms:
    """The words in which people state a value of the predicate."""
    if predicate in _STATING_WORDS:
        return _known_stating_terms(predicate)
    return roots(predicate.replace("_", " ") + " favourite 最喜欢" * predicate.startswith(FAVORITE))


@cache
def _known_stating_terms(predicate: str) -> Terms:
    return roots(_STATING_WORDS[predicate])
