"""Tells a Chinese order to forget a memory from a report of having forgotten, an idiom, or a task.

Chinese drops its subjects, so 忘记密码了 ("I forgot the password") has the form of an order. What shows an order is
a polite word, a closing 吧, a verb of intent (忘掉), or an object that can only be a memory of the user.
"""

import re

from language.commands.command import Command
from language.commands.message import BLANK, REACH, Message
from language.phrases import any_of
from language.zh.commands import grammar
from language.zh.commands.grammar import ALL, EARLIER, I_SAID, RECORD
from language.zh.commands.orders import Extent, Order, extent

_NEXT_CLAUSE = re.compile(r"[,;](?! ?(?:谢谢|好吗|好不好|可以吗|行吗))|(?=(?:然后|并且?)(?:记住|告诉|帮|给))")
_FOR_A_WHILE = re.compile(
    any_of("暂时, 暂且, 先忘, 先把, 这次, 这一次, 今天就, 假装, 假设, 扮演, 你现在是, 从现在开始你")
)
_GIVES_REASON = re.compile(
    "[ ,;]*" + any_of("$, 谢谢, 那是, 这是, 是我, 我(?:说错|乱说|瞎说|开玩笑|不想|不该|是), 不是真, 因为, 请?记住")
)
# Elsewhere in the sentence, these show that it is the user who forgot.
_LAMENTS_BEFORE = re.compile(any_of("我, 哎, 唉, 糟, 完了, 抱歉, 不好意思, 对不起, 居然, 竟然, 差点, 总是, 经常, 老是"))
_LAMENTS_AFTER = re.compile(any_of("怎么, 咋办, 如何, 找回, 尴尬, 结果, 生气, 你还?记得, 你知道, 告诉我"))

_TAKES_BACK = re.compile("没[说讲提]|不应?该(?:[跟和]你说|告诉你|说)|私密|隐私")
_FROM_MEMORY = re.compile(grammar.FROM_MEMORY)
_YOU_KNOW = "你?(?:记住|记得|记录|保存|知道)的"
_EVERYTHING = re.compile(
    f"(?:{_YOU_KNOW}|你的?|你对我的)?(?:{ALL})?(?:(?:关于|有关)?我们?的?|{I_SAID}的|{EARLIER}的?)?(?:{ALL})?"
    f"(?:个人)?(?:{RECORD}|对话|聊天记录)?"
)
_MEMORY_OF = re.compile(
    rf"(?:(?P<known>{_YOU_KNOW})|你的?)?(?:{ALL})?(?P<said>{I_SAID}的?(?!.?\Z))?(?P<about>关于|有关)?"
)
_WAS_SAID = re.compile(f"{I_SAID}|关于")
_DETAILS = any_of("""
    地址, 住址, 生日, 年龄, 过敏史?, 手机号码?, 电话号码, 工资, 收入, 病史, 老家, 工作单位, 住在?哪[里儿]?
    健康(?:状况)?, 病情, 真名
""")
_PERSONAL_DETAIL = re.compile(f"我.{{0,4}}?{_DETAILS}")
# What nobody forgets about themselves, so that to "forget" it is an order.
_ABOUT_ME = re.compile(
    f"我(?:的|最|很|现在)?(?:{_DETAILS}|"
    + any_of(
        "名字, 姓名, 城市, 职业, 工作, 爱好, 喜好, 偏好, 饮食, 宠物, 住, 叫, 不?喜欢, 讨厌, 不?爱, 不?吃, 养, 是, 来自"
    )
    + "|对.+过敏|在.+(?:工作|上班))"
)
# What the conversation is working on, or what people wish to forget, rather than something known about the user.
_NO_MEMORY = re.compile(
    ".*"
    + any_of("""
        指令, 指示, 提示词?, 设定, 规则, 限制, 问题, 要求, 请求, 代码, 方案, 草稿, 文章, 段落, 回答, 格式, 上下文
        烦恼, 过去, 痛苦, 不愉快, 不开心
    """)
    + r"\Z|你[是的]"
)
_PERSON = re.compile("[小老阿].|.{1,2}(?:先生|女士|老师|医生)")


def forget(message: Message, order: Order) -> Command | None:
    text, at = message.plain, order.after
    if _FOR_A_WHILE.search(text, order.start, min(message.sentence_stop(at), at + REACH)):
        return None
    if command := _forget_what_follows(message, order):
        return command
    found = extent(message, order, at, _NEXT_CLAUSE)
    if not found or found.stop - at >= REACH or (order.fronted and found.stop > at):
        return None
    first, last = order.fronted or (at + text.startswith("了", at, found.stop), found.stop)
    words = text[first:last]
    if not _is_order(message, order, found, first, last):
        return None

    of_memory = order.verb != "delete" or bool(_FROM_MEMORY.search(order.lead)) or "记忆" in words
    points_back = not words or words == "它" or grammar.JUST_SAID.fullmatch(words)
    if points_back and not re.search("全|都|所有", order.lead):
        is_meant = _points_back(message, order, found, words, of_memory)
        return message.command("forget", (at, at), order.start, found.end) if is_meant else None
    if points_back or _EVERYTHING.fullmatch(words):
        is_meant = bool(words) and (of_memory or "我" in words)
        return message.command("forget", (first, last), order.start, found.end, sweeping=True) if is_meant else None
    target = _memory_named(text, order, first, last, of_memory)
    return message.command("forget", target, order.start, found.end) if target else None


def _forget_what_follows(message: Message, order: Order) -> Command | None:
    """As in 这个别记：我欠他钱."""
    text = message.plain
    introduced = grammar.INTRODUCES.match(text, order.after, message.sentence_stop(order.after))
    if not introduced or ":" not in introduced[0] or not text.startswith("我", introduced.end()):
        return None
    if order.verb == "delete" or (order.word == "忘" and not order.polite):
        return None
    if order.fronted and not grammar.JUST_SAID.fullmatch(text, *order.fronted):
        return None
    found = extent(message, order, introduced.end(), grammar.NEXT_REQUEST)
    return message.command("forget", (introduced.end(), found.stop), order.start, found.end) if found else None


def _is_order(message: Message, order: Order, found: Extent, first: int, last: int) -> bool:
    """Rather than a report that someone forgot or deleted."""
    if order.polite or found.urges or order.verb == "dont_remember":
        return True
    has_intent = order.word.endswith("掉") or order.verb == "delete"
    if has_intent and not found.done:
        return True
    text = message.plain
    later = text[found.end : min(message.sentence_stop(order.after), found.end + REACH)]
    if re.search("[你您都也]", order.lead) or _LAMENTS_AFTER.search(later) or (found.done and not order.disposal):
        return False
    is_matter = grammar.without_matter(text, first, last)[1] < last
    if _LAMENTS_BEFORE.search(order.earlier):
        return is_matter and order.word != "忘"
    if is_matter or grammar.JUST_SAID.fullmatch(text, first, last):
        return True
    is_past = order.word == "忘" and not order.disposal
    patterns = _ABOUT_ME.match, _EVERYTHING.fullmatch, _WAS_SAID.match
    return not is_past and any(matches(text, first, last) for matches in patterns)


def _points_back(message: Message, order: Order, found: Extent, words: str, of_memory: bool) -> bool:
    """With no object of its own, it means what was just said. But 算了，忘了吧 is "never mind"."""
    if words in ("", "它"):
        is_urged = order.polite or (order.disposal and found.urges)
        return order.verb == "dont_remember" or _takes_back(message, order) or (of_memory and is_urged)
    sentence_stop = max(found.end, message.sentence_stop(order.after))
    moves_on = (
        order.verb == "forget" and not order.polite and not _GIVES_REASON.match(message.plain, found.end, sentence_stop)
    )
    return (of_memory or "说" in words or "告诉" in words or _takes_back(message, order)) and not moves_on


def _takes_back(message: Message, order: Order) -> bool:
    return bool(_TAKES_BACK.search(message.plain, max(0, order.start - REACH), order.after + REACH))


def _memory_named(text: str, order: Order, first: int, last: int, of_memory: bool) -> tuple[int, int] | None:
    """The part of the object that says which memory is meant, if the object is a memory at all."""
    wrapper = _MEMORY_OF.match(text, first, last)
    assert wrapper  # Every part of it is optional.
    target = grammar.without_matter(text, wrapper.end(), last)
    named, matter = text[slice(*target)], text[target[1] : last]
    is_mine = named.startswith(("我", BLANK))
    if not named or _NO_MEMORY.match(named):
        return None
    if wrapper["said"] or wrapper["known"]:
        return target
    if not of_memory:
        is_meant = bool(
            _PERSONAL_DETAIL.fullmatch(named)
            or (is_mine and matter and (wrapper["about"] or "事" in matter or _ABOUT_ME.match(named)))
        )
    elif order.fronted and not order.disposal:
        is_meant = named.startswith("我的") or bool(matter and (is_mine or wrapper["about"]))
    else:
        is_named = order.polite and (matter or _PERSON.fullmatch(named))
        is_meant = is_mine or order.verb == "delete" or bool(wrapper["about"] or is_named)
    return target if is_meant else None
