"""Tells a mere aside ("Oh, sorry!") from words with content.

In "Oops, that was wrong. Forget that", `that` is the message before. In "I live in Lyon. Forget that", it is Lyon.
"""

import re

from language.text import HAN, fold

_ENGLISH = """
    a actually ah also and anyway bad but by cheers correct false hello hey hi hm hmm i i'm important incorrect is isn't
    it it's joke joking just kidding lie lied mind mistake more my never nevermind no nope not note now oh ok okay on
    one oops please right second so sorry thank thanks that that's the thing this thought thoughts true typo uh um wait
    was wasn't way well whoops wrong yeah yes you
"""
_CHINESE = """
    对不起 不好意思 开玩笑 等一下 谢谢 抱歉 算了 等等 刚才 刚刚 另外 还有 其实 重要 你好 麻烦 不对 不是 真的 这个 那个
    我 你 说 打 搞 弄 错 了 的 是 这 那 很 好 对 嗯 哦 噢 啊 呀 哎 唉 呃 哈 吧 请
"""
_ASIDE_WORDS = frozenset([*_ENGLISH.split(), *_CHINESE.split()])
_WORD = re.compile("|".join([*_CHINESE.split(), f"[{HAN}]", rf"(?:[^\W{HAN}]|')+"]))


def is_aside(text: str) -> bool:
    """True for no words at all, too."""
    return all(word[0] in _ASIDE_WORDS for word in _WORD.finditer(fold(text)))
