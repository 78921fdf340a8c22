"""Predicates that the reader can't know, since the message or the tenant names them."""

import re
from collections.abc import Sequence

from language.reader.labels import PREDICATES
from language.reader.spans import Span
from language.reader.tokens import plain
from language.voice import Stretch
from svc_kit.memory.vocabulary import FAVORITE, NOTE, Vocabulary

_KINDS = """
    color 颜色, food 食物 菜 美食, fruit 水果, drink 饮料 饮品, movie 电影 影片, book 书 小说, song 歌 歌曲, music 音乐,
    singer 歌手, band 乐队, author 作家 作者, actor 演员, sport 运动, team 球队, game 游戏, animal 动物, season 季节,
    city 城市, flower 花, show 电视剧 剧 节目, brand 品牌 牌子, restaurant 餐厅 饭店, color colour
"""
_KIND_OF = {word: kind for kind, *words in map(str.split, _KINDS.split(",")) for word in words}
_NOUNS = "|".join(sorted(_KIND_OF, key=len, reverse=True))
_FAVORITE = re.compile(
    r"\b(?:favou?rite|fave?) (?:(?:kind|type|sort) of )?(?!(?:is|was|things?|one|of|ever|by)\b)([a-z]{3,20})\b"
    rf"|最(?:喜欢|喜爱|爱)[吃喝看听玩读]?(?:的|什么|哪[个种部首本])({_NOUNS})"
)
_STATED = 0.9
_VALUE = r"(?P<value>(?:[^,.;!?。¶]|\.(?=\w)){1,100}?)(?= and | but |[,.;!。¶]|$)(?![^.!。¶]*\?)"


def favorite_named(text: str) -> str:
    """`favorite_color` for "my favourite colour", or nothing."""
    found = _FAVORITE.search(plain(text))
    return FAVORITE + _KIND_OF.get(kind := found[1] or found[2], kind) if found else ""


def tenants_values(text: str, vocabulary: Vocabulary, passages: Sequence[Stretch]) -> list[Span]:
    """ "My loyalty tier is platinum" states the tenant's `loyalty_tier`."""
    names = {each.name.replace("_", " "): each.name for each in vocabulary if each.name not in (*PREDICATES, NOTE)}
    if not names:
        return []
    stated = re.compile(
        rf"(?:\bmy |我的)(?P<name>{'|'.join(map(re.escape, names))})(?: is | ?是 ?)(?!not )(?:an? )?{_VALUE}"
    )
    return [
        Span(
            "message",
            start + found.start("value"),
            start + found.end("value"),
            names[found["name"]],
            False,
            "",
            _STATED,
        )
        for start, end in passages
        for found in stated.finditer(plain(text[start:end]))
    ]
