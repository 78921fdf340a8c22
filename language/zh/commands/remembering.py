"""Tells a Chinese order to remember from reminiscing, a reminder or "got it" (记住了)."""

import re

from language.commands.command import Command
from language.commands.message import REACH, Message
from language.phrases import any_of
from language.zh.commands import grammar
from language.zh.commands.orders import Extent, Order, extent

_INTO_MEMORY = re.compile("(?:[到在].{0,3}(?:记忆|心)[里中]?)?")
_STANDING = re.compile(any_of("以后, 今后, 每次, 总是, 永远, 一直, 始终, 叫我, 称呼我, [用说][中英]文, 回[答复]"))
_REMINDS = re.compile(
    any_of("明天, 今天, 今晚, 待会儿?, 等会儿?, 到时候")
    + "?"
    + any_of("要, 提醒, 叫醒, [给帮替]我, 带, 买, 去, 拿, 关, 锁, 吃, 喝, 把, 发, 打, 写, 加, 做")
)
_STATES = re.compile(r"[我咱是在放叫\d:]|喜欢|过敏")
_TESTS_MEMORY = re.compile("哪|什么|多少|谁|几|^我的.{1,3}$")  # 你能记住我的名字吗


def remember(message: Message, order: Order) -> Command | None:
    if not (found := extent(message, order, order.after, grammar.NEXT_REQUEST)):
        return None
    target = _fronted_object(message.plain, order, found) if order.fronted else _object(message.plain, order, found)
    return message.command("remember", target, order.start, found.end) if target else None


def _fronted_object(text: str, order: Order, found: Extent) -> tuple[int, int] | None:
    """As in 把这个记下来."""
    is_order = (order.polite or order.disposal or not found.done) and order.word != "记得"
    if not order.fronted or not is_order or not _INTO_MEMORY.fullmatch(text, order.after, found.stop):
        return None
    if grammar.JUST_SAID.fullmatch(text, *order.fronted):
        return order.after, order.after
    target = grammar.without_matter(text, *order.fronted)
    return target if text.startswith("我", target[0]) and (order.disposal or target != order.fronted) else None


def _object(text: str, order: Order, found: Extent) -> tuple[int, int] | None:
    at = order.after
    if found.stop == at or grammar.JUST_SAID.fullmatch(text, at, found.stop):
        is_bare_order = not found.done and order.word != "记得" and (found.stop > at or order.verb == "remember")
        return (at, at) if order.polite or is_bare_order else None
    if text.startswith("了", at) and not (order.polite or text.startswith("了:", at)):
        return None
    stop = found.stop + found.done  # Here 了 is part of what is said: 我搬家了.
    introduced = grammar.INTRODUCES.match(text, at, stop)
    at = introduced.end() if introduced else at
    is_kept = _is_worth_keeping(text[at : min(stop, at + REACH)], order, bool(introduced and ":" in introduced[0]))
    return grammar.without_matter(text, at, stop) if is_kept else None


def _is_worth_keeping(words: str, order: Order, after_colon: bool) -> bool:
    may_reminisce = order.word == "记得" and not order.polite and "要" not in order.lead  # 记得我小时候…
    if _STANDING.search(words) and not words.startswith("提醒"):
        return not may_reminisce or bool(_STANDING.match(words))
    if may_reminisce or len(words) < 3 or (order.asks and _TESTS_MEMORY.search(words)):
        return False
    if _REMINDS.match(words) or words.startswith("你"):
        return after_colon
    return after_colon or order.polite or bool(_STATES.search(words))
