"""What a shopper is told who asks the search to forget. No model words it for them, as one does in a chat."""

import re
from collections.abc import Mapping

from language.commands.finding import may_ask_to_forget
from language.text import Language, fold
from tiermem.v1.memory_pb2 import Forgotten

_WORDS: Mapping[str, Mapping[Language, str]] = {
    "done": {"en": "I have forgotten that.", "zh": "已经忘掉了。"},
    "nothing": {
        "en": "Nothing was erased, as no memory matches. Name what to forget, or say “forget everything about me”.",
        "zh": "没有对应的记忆，所以什么也没删除。请说明要忘掉什么，或者说“忘掉关于我的一切”。",
    },
    "ambiguous": {
        "en": "Nothing was erased, as several memories fit that. Say which to forget.",
        "zh": "有几条记忆都符合，所以都没有删除。请说明要忘掉哪一条。",
    },
    "partly": {
        "en": "I have forgotten some of that. Several memories fit the rest, so say which to forget.",
        "zh": "已经忘掉了一部分。其余的有几条记忆都符合，请说明要忘掉哪一条。",
    },
    "awaiting": {
        "en": "Nothing is erased yet. To have me forget everything about you, which can't be undone, answer “yes”.",
        "zh": "目前还没有删除任何内容。忘掉关于您的一切后无法恢复，确认请回答“是”。",
    },
}
_CLEARS_HISTORY = re.compile(
    r"(?:(?:please|can you|could you) )*(?:delete|clear|erase|wipe|remove|reset) (?:all )?(?:of )?(?:my |the )?"
    r"(?:(?:(?:search|order|purchase|shopping|browsing) )?history|(?:recent |past )?searches)(?: please)?\W*"
    r"|(?:请|帮我)*把?(?:删除|删掉|清除|清空)?我?的?(?:搜索|购物|购买|浏览|历史){1,2}(?:记录|历史)都?"
    r"(?:删除|删掉|删了|清除|清空)?\W*"
)


def asks_to_clear_history(query: str) -> bool:
    """It names no memory, so nothing is erased. But nor does it ask for a product."""
    return _CLEARS_HISTORY.fullmatch(text := fold(query)) is not None and (
        text.isascii() or "删" in text or "清" in text
    )


def sounds_like_forgetting(query: str) -> bool:
    """So does "remove scratches from records", which is why only a search that finds nothing is answered as such."""
    return may_ask_to_forget(query) or fold(query).removeprefix("please ").startswith(("forget ", "忘掉", "忘记"))


def what_went(forgotten: Forgotten | None, language: Language) -> str:
    gone = forgotten or Forgotten()
    has_any = gone.facts or gone.message_count or gone.event_count or gone.relationship_count
    if gone.awaits_confirmation:
        return _WORDS["awaiting"][language]
    if gone.ambiguous:
        return _WORDS["partly" if has_any else "ambiguous"][language]
    return _WORDS["done" if has_any else "nothing"][language]
