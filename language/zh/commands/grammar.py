"""Patterns for the parts of a Chinese request that remembering and forgetting share."""

import re

from language.phrases import any_of

_OPENERS = any_of("""
    好的?, 好了, 嗯, 哦, 噢, 对了, 另外, 还有, 还是, 顺便, 那么?, 然后, 所以, 但是?, 不过, 算了, 等等, 现在, 以后, 今后
    也, 就, 再, 都, 先, 彻底, 永久, 永远, 完全, 全部?, 直接, 赶紧, 马上, 立刻, 快, 一定, 千万, 可, 要, 得, 你, 您, 并且?
""")
POLITE = any_of("""
    请, 麻烦, 拜托, 帮我, 帮忙, 给我, 替我, 务必, 我(?:希望|想让|想请|要|需要)你, 希望你
    能不能, 可不可以, 能否, 可以, 能
""")
FROM_MEMORY = "从?(?:你的?)?(?:长期)?(?:记忆|脑子|脑海)库?[里中]面?"
LEAD = rf"(?:[\s,:]|{POLITE}|{_OPENERS}|{FROM_MEMORY})"
NEXT_REQUEST = re.compile(rf"[,;](?={LEAD}{{0,6}}(?:忘掉|忘记|记住|别忘|删除|删掉|把|告诉我|推荐))")

EARLIER = any_of("刚才, 刚刚, 刚, 之前, 以前, 先前, 前面, 上面, 上次, 昨天")
I_SAID = f"我?{EARLIER}?我?(?:[跟和对给]你)?所?(?:说|讲|提到|提|告诉你|告诉过你|发)过?"
RECORD = any_of("事情?, 事儿, 事实, 话, 信息, 内容, 记忆, 记录, 消息, 资料, 数据, 东西")
ALL = "(?:所有|全部|一切)的?"
_THIS = f"[这那](?:一?[个条句件点段些]{RECORD}?|事儿?)"
JUST_SAID = re.compile(
    any_of(
        f"""(?:{I_SAID}的|我?{EARLIER}的?)?{_THIS}, {I_SAID}的{RECORD}?
        我?{EARLIER}的{RECORD}?, 我?的?上一?[条句]{RECORD}?"""
    )
)
# 记住这件事：…
INTRODUCES = re.compile(rf"(?:{_THIS}|一件事|一点|以下{RECORD}?)?[了啊哦哈]?\s?[:,\s]\s*")
_MATTER = re.compile(rf"(?:的?{_THIS}|(?:相关|有关)?的(?:{ALL})?{RECORD}|(?<=..)(?<!的)(?:信息|记忆))\Z")


def without_matter(text: str, start: int, stop: int) -> tuple[int, int]:
    """The object, less a closing 这件事 or 的记忆."""
    matter = _MATTER.search(text, max(start + 1, stop - 12), stop)
    return start, matter.start() if matter else stop
