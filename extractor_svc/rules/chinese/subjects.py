"""Who a clause is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractor_svc.rules.chinese import kinds, lexicon
from extractor_svc.rules.chinese.words import Lexicon, boundaries, in_dictionary, tagged
from language.text import has_han
from svc_kit.memory.vocabulary import ME

_SELF = Lexicon("""
    我 俺 本人 我本人 我这个人 我这人 咱 我们家 我们全家 我们一家 我们一家人 我们一家三口 我们一家四口 我们俩 我们
""")
_OWNER = re.compile("(?:我们?|俺)(?:家|公司|单位)?的?(?:那个|那位|有个|有一个|有位|一个|一位)?|家里的?")
_WITH = re.compile("我[和跟与](?:我的?)?")
_AND = re.compile("[和跟与](?:我的?)?")
_BRINGS_IN = re.compile(
    "(?:有|认识|遇到|碰到|看到|见到|[买养捡找招看写做]了)了?[两几]?[个位只条款部本家](?!问题|疑问)|"
    ".{0,3}一[个位只条款部本](?!问题|疑问)"
)
_NEVER_ENDS_A_NAME = "对在是有住爱很不也叫的今喜会做最和跟说都还就从去来家他她"
# A clause that begins with one of these is still about the same person: 工作很忙.
_ASPECTS = Lexicon("""
    工作 学历 个子 个头 身体 压力 时间 生活 年纪 男 女 人 经验 心情 运气 家里 手头 手上 记性 脾气 胃口 新手
""")
_VERBS_TAGGED_AS_NOUNS = Lexicon("换 搬 辞 跳槽 离职 毕业 加班 出差 减肥 健身 失眠 结婚 有点")
_INTRODUCTION = re.compile("(.{2,12}?) ?是我的?(.{1,5})")
_RESUMPTIVE = re.compile("(?:[他她]?们|[他她])?的?")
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
    also: Person | None = None
    """The other of two: 我和我老公."""


def mentions_at(text: str, start: int, offset: int) -> Iterator[Mention]:
    """Each way to read a subject at `start` of a clause, likeliest first. `offset` is the clause's in the message."""
    if companion := _WITH.match(text, start):
        yield Mention(USER, start + 1)
        for relation in lexicon.RELATIONS.all_at(text, companion.end())[:1]:
            end = companion.end() + len(relation)
            yield Mention(Person(relation, at=offset + companion.end()), end, also=USER)
        return
    owner = _OWNER.match(text, start)
    position = owner.end() if owner else start
    for relation in (lexicon.RELATIONS if owner else lexicon.OWN_BY_DEFAULT).all_at(text, position)[:1]:
        end = position + len(relation)
        if joined := _AND.match(text, end):
            if second := lexicon.RELATIONS.at(text, joined.end()):
                also = Person(second, at=offset + joined.end())
                yield Mention(Person(relation, at=offset + position), joined.end() + len(second), also)
            elif joined[0].endswith("我"):
                yield Mention(Person(relation, at=offset + position), joined.end(), USER)
        for name in names_at(text, end, after_relation=True):
            person = Person(relation, (offset + name[0], offset + name[1]), offset + position)
            yield Mention(person, _after(_RESUMPTIVE, text, name[1]))
        # 我妈的同事 is neither the mother nor the user's own colleague.
        if not lexicon.RELATIONS.at(text, end + text.startswith("的", end)):
            yield Mention(Person(relation, at=offset + position), _after(_RESUMPTIVE, text, end))
        if "有" not in text[start:position]:
            return
    for word in _SELF.all_at(text, start):
        end = start + len(word)
        yield Mention(USER, end + text.startswith("的", end))
    if pronoun := _PRONOUN.match(text, start):
        yield Mention(None, pronoun.end())
    for name in names_at(text, start):
        yield Mention(Person(name=(offset + name[0], offset + name[1])), _after(_RESUMPTIVE, text, name[1]))


def mentioned_in(text: str, offset: int) -> list[Person]:
    """The user's relations whom a clause names other than as its subject: 给我妈买礼物."""
    edges = boundaries(text)
    return [
        Person(found[0], at=offset + found.start())
        for found in lexicon.RELATIONS.find_all(text)
        if found.end() in edges and (text[: found.start()].endswith(("我", "我的", "给", "帮", "送", "陪", "带", "替")))
    ]


def is_public_figure(name: str) -> bool:
    """The tagger's dictionary lists the famous, but only in Han characters: any Latin name may be one of them."""
    return name.isascii() or (name[0] not in "小老阿" and in_dictionary(name))


def introduced_by(text: str, offset: int) -> Person | None:
    """The person of 孙浩是我同事."""
    found = _INTRODUCTION.fullmatch(text)
    if not found or found[2] not in lexicon.RELATIONS or not kinds.is_evident_name(found[1]):
        return None
    return Person(found[2], (offset, offset + found.end(1)), offset + found.start(2))


def brings_someone_in(text: str) -> bool:
    """Whether the next clause may be about this one's object: 认识一个人，住在拉萨."""
    return _BRINGS_IN.match(text) is not None


def changes_topic(text: str) -> bool:
    """Whether a clause that states nothing begins with a subject of its own, which the clauses after it inherit."""
    if _ASPECTS.at(text) or lexicon.PARTICULARS.at(text) or lexicon.BODY_PARTS.at(text) or not text:
        return False
    first = tagged(text)[0]
    is_noun = first.tag[0] in "nrb" or first.tag in ("eng", "x")
    has_verb_next = text.startswith(("是", "叫", "住在"), len(first.text))
    return (is_noun or has_verb_next) and not _VERBS_TAGGED_AS_NOUNS.at(text)


def _after(form: re.Pattern[str], text: str, start: int) -> int:
    found = form.match(text, start)
    return found.end() if found else start


def names_at(text: str, start: int, *, after_relation: bool = False) -> Iterator[tuple[int, int]]:
    """The tagger runs a name into the verb after it, so both lengths are offered and the patterns choose."""
    if latin := _LATIN.match(text, start):
        yield latin.span(1)
    for length in (3, 2):
        name = text[start : start + length]
        if (
            len(name) == length
            and has_han(name[0])
            and name[-1] not in _NEVER_ENDS_A_NAME
            and (kinds.is_evident_name(name) or (after_relation and _is_pet_name(name)))
        ):
            yield start, start + length


def _is_pet_name(name: str) -> bool:
    if len(name) != 2 or not kinds.is_name(name):
        return False
    tag = tagged(name)[0].tag
    return (name[0] == name[1] and tag[0] in "nq") or (
        name[0] in "小阿" and tag[0] == "n" and name[1] not in "学区腿名说孩"
    )
