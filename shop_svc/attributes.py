"""Tells the words that describe a product from the one that names it."""

import re

from language.stems import search_form
from shop_svc.terms import tokens, words_of

_COLOR = re.compile(
    "red|orange|yellow|green|blue|purple|pink|brown|black|white|gr[ae]y|beige|navy|gold|silver|khaki"
    "|[深浅大纯]?[红橙黄绿蓝紫粉棕黑白灰]|.{1,2}色"
)
_QUALITY = re.compile(
    r"\d+|x*[sml]|size|small|smaller|medium|large|larger|big|bigger|mini|long|short|light|dark|warm|thick|thin"
    r"|new|organic|fresh|frozen|vegan|cotton|wool|leather|silk|wooden|wireless|waterproof|(?:wo)?m[ae]ns?|kids?"
    r"|oz|ml|kg|g|lb|ct|pack|inch|gb"
    r"|[男女][士式款装生性]?|儿童|.{1,2}[款版码号]|[大小长短厚薄](?:一?点)?|加[厚绒大]|一?点|纯棉|真皮|羊毛|有机|进口|无线|防水"
    r"|[春夏秋冬]{1,2}[季天装]?|寸|克|斤|装"
)
_TOO_GENERAL = re.compile(
    "foods?|products?|supplies|sets?|kits?|mix|box|accessories|parts|machines?|用品|食品|产品|套装|配件|设备|工具|[^a-z]"
)
_PURPOSE = re.compile(r" (?:for|with|in|to) ")


def is_color(word: str) -> bool:
    return _COLOR.fullmatch(word) is not None


def is_attribute(word: str) -> bool:
    return is_color(word) or _QUALITY.fullmatch(word) is not None


def is_too_general(word: str) -> bool:
    """Alone it no longer names the thing, as "food" does not for "dog food"."""
    return _TOO_GENERAL.fullmatch(word) is not None


def head_of(text: str) -> int:
    """Counted from the end of its words: the last that is no attribute, before any "for" or "with"."""
    words, before = words_of(text), _PURPOSE.split(search_form(text), maxsplit=1)[0]
    naming = words_of(before) if tokens(before) else words
    at = next((at for at in reversed(range(len(naming))) if not is_attribute(naming[at])), len(naming) - 1)
    return min(at - len(words), -1)
