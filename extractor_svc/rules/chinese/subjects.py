"""Who a clause is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractor_svc.rules.chinese import kinds, lexicon
from extractor_svc.rules.chinese.words import Lexicon, in_dictionary, tagged
from svc_kit.vocabulary import ME

_SELF = Lexicon("我 俺 本人 我本人 我这个人 我这人 咱 我们家 我们全家 我们一家 我们")
_OWNER = re.compile("(?:我们?|俺)(?:家|公司|单位)?的?(?:那个|那位|有个|有一个|有位|一个|一位)?|家里的?")
_RESUMPTIVE = re.compile("(?:[他她]们?)?的?")
_PRONOUN = re.compile("[他她]们?的?")
_LATIN = re.compile(" ?([A-Z][a-z]+(?: [A-Z][a-z]+)?) ?")


@dataclass(frozen=True)
class Person:
    relation: str = ""
    name: tuple[int, int] | None = None
    """Where in the message their name is."""
    at: int = 0
    """Where in the message the relation is."""
    known_as: str = ""
    """The subject that an earlier message gave them."""

    @property
    def is_stranger(self) -> bool:
        return not self.relation and not self.known_as


USER = Person(known_as=ME)


@dataclass(frozen=True)
class Mention:
    person: Person | None
    """None for 他 or 她."""
    end: int


def mentions_at(text: str, start: int, offset: int) -> Iterator[Mention]:
    """Each way to read a subject at `start` of a clause, likeliest first. `offset` is the clause's in the message."""
    owner = _OWNER.match(text, start)
    position = owner.end() if owner else start
    for relation in (lexicon.RELATIONS if owner else lexicon.OWN_BY_DEFAULT).all_at(text, position)[:1]:
        end = position + len(relation)
        for name in _names_at(text, end):
            person = Person(relation, (offset + name[0], offset + name[1]), offset + position)
            yield Mention(person, _after(_RESUMPTIVE, text, name[1]))
        # 我妈的同事 is neither the mother nor the user's own colleague.
        if not lexicon.RELATIONS.at(text, end + text.startswith("的", end)):
            yield Mention(Person(relation, at=offset + position), _after(_RESUMPTIVE, text, end))
        return
    for word in _SELF.all_at(text, start):
        end = start + len(word)
        yield Mention(USER, end + text.startswith("的", end))
    if pronoun := _PRONOUN.match(text, start):
        yield Mention(None, pronoun.end())
    for name in _names_at(text, start):
        yield Mention(Person(name=(offset + name[0], offset + name[1])), _after(_RESUMPTIVE, text, name[1]))


def is_public_figure(name: str) -> bool:
    """The tagger's dictionary lists the famous."""
    return not name.isascii() and name[0] not in "小老阿" and in_dictionary(name)


def changes_topic(text: str) -> bool:
    """Whether a clause that states nothing begins with a subject of its own, which the clauses after it inherit."""
    if _ASPECTS.at(text) or lexicon.PARTICULARS.at(text) or lexicon.BODY_PARTS.at(text) or not text:
        return False
    first = tagged(text)[0]
    return (
        first.tag[0] in "nr"
        or first.tag in ("eng", "x")
        or text.startswith(("有个", "有一", "有位", "有人", "一个", "一位"))
    )


_ASPECTS = Lexicon("工作 学历 个子 个头 身体 压力 时间 生活 年纪 男 女 人 经验 心情 运气 记性 脾气 胃口 新手")


def _after(form: re.Pattern[str], text: str, start: int) -> int:
    found = form.match(text, start)
    return found.end() if found else start


def _names_at(text: str, start: int) -> Iterator[tuple[int, int]]:
    """The tagger runs a name into the verb after it, so both lengths are offered and the patterns choose."""
    if latin := _LATIN.match(text, start):
        yield latin.span(1)
    for length in (2, 3):
        name = text[start : start + length]
        if len(name) == length and (kinds.is_evident_name(name) or _is_pet_name(name)):
            yield start, start + length


def _is_pet_name(name: str) -> bool:
    return len(name) == 2 and name[0] == name[1] and kinds.is_name(name) and tagged(name)[0].tag[0] in "nq"
