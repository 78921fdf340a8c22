"""Turns text into the terms that keyword search matches: English stems, and Chinese words and character pairs."""

import re
from functools import lru_cache

import rjieba

from language.stems import root, search_form
from language.text import HAN

_TOKEN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:'[a-z]+)?")
_HAN = re.compile(f"[{HAN}]")
_LONGEST_WORD = 40


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


_STOP_EN = _listed("""
    a about after again all also am an and any are as at be because been before being between both but by can could
    did do does doing done during each for from had has have having he her here hers herself him himself his how i if
    in into is it its itself just me might mine more most much must my myself no nor not of off on once only onto or
    other our ours ourselves out over own s shall she should so some such t than that the their theirs them themselves
    then there these they this those through to too under until up us very was we were what when where which while who
    whom whose why will with would you your yours yourself
""")
_STOP_ZH = _listed("""
    的 地 得 了 着 过 是 在 有 和 与 及 或 也 都 就 还 又 很 太 吗 呢 吧 啊 呀 哦 嘛 啦 么 我 你 您 他 她 它 我们 你们
    他们 她们 咱们 这 那 这个 那个 这些 那些 个 些 一个 一些 一下 什么 怎么 怎样 怎么样 如何 为什么 哪 哪个 哪些 哪里
    哪儿 谁 多少 几 请 请问 给 把 被 对 从 到 为 而 但 但是 因为 所以 如果 可以 能 会 要 来着 是不是
    有没有
""")
# What a stemmer can't join: each entry is a base form, then its irregular forms.
_IRREGULAR = """
    become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught
    |choose chose chosen|come came|dig dug|draw drew drawn|drink drank drunk|drive drove driven|eat ate eaten
    |fall fell fallen|feed fed|feel felt|fight fought|find found|fly flew flown|forget forgot forgotten
    |freeze froze frozen|get got gotten|give gave given|go went gone goes|grow grew grown|hang hung|hear heard
    |hide hid hidden|hold held|keep kept|know knew known|lead led|learn learnt|leave leaves left|lend lent
    |lose lost|make made|mean meant|meet met|pay paid|ride rode ridden|run ran|say said|see saw seen
    |seek sought|sell sold|send sent|shoot shot|sing sang sung|sit sat|sleep slept|speak spoke spoken|spend spent
    |stand stood|steal stole stolen|swim swam swum|take took taken|teach taught|tell told|think thought
    |throw threw thrown|understand understood|wake woke woken|wear wore worn|win won
    |write wrote written
"""
_BASE_FORM = {form: base for base, *forms in map(str.split, _IRREGULAR.split("|")) for form in forms}


def tokens(normalised: str) -> list[str]:
    """Words and runs of Han characters, in order."""
    return _TOKEN.findall(normalised)


def terms_of(text: str) -> list[str]:
    return terms(tokens(search_form(text)))


def terms(words: list[str]) -> list[str]:
    """What these tokens are matched by, with repeats."""
    found: list[str] = []
    for word in words:
        if not word.isascii() and _HAN.match(word):
            found += _chinese_terms(word)
        elif term := _stem(word[:_LONGEST_WORD]):
            found.append(term)
    return found


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Empty for a word that says nothing of the subject."""
    if word.endswith("n't"):
        return ""
    word = word.partition("'")[0] if word.endswith(("'s", "'m", "'re", "'ve", "'ll", "'d")) else word
    if word in _STOP_EN:
        return ""
    return root(_BASE_FORM.get(word, word))


def _chinese_terms(run: str) -> list[str]:
    """Words, and pairs of characters too, since a name is cut differently in different sentences."""
    words = [" " if word in _STOP_ZH else word for word in rjieba.cut(run)]
    pairs = [part[i : i + 2] for part in "".join(words).split() for i in range(len(part) - 1)]
    return pairs + [word for word in words if len(word) != 2 and word != " "]
