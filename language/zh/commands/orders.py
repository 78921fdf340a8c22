"""Finds the verbs of memory, and reads what stands before one: openers, politeness, and perhaps its object."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.commands.message import BLANK, REACH, Message
from language.phrases import any_of
from language.zh.commands.grammar import FROM_MEMORY, LEAD, POLITE

_UNWANTED = "我?(?:不希望|不想让)你"
_DONT = any_of(f"别, 不要, 不用, 不必, 不许, 不准, 无需, 不需要, 勿(?!忘我), 不能(?=忘), {_UNWANTED}")
_VERBS = {
    "dont_forget": f"{_DONT}再?忘[记掉]?了?",
    "dont_remember": f"{_DONT}再?(?:记(?:住|录|下来?|[着著]|得)?|保存|存储|储存|存)",
    "forget": "忘掉|忘记掉?|忘(?=了)",
    "delete": "删[除掉去]?|清[除空掉]|抹[掉去除]|移除|去掉|擦[掉除]",
    "remember": "记(?:住|一下|下来?|[着著]|好|牢|得)|牢记|记录一?下|记(?=到|在)",
}
VERB = re.compile("|".join(f"(?P<{name}>{verbs})" for name, verbs in _VERBS.items()))

_AFTER_OBJECT = any_of(f"{POLITE}, {FROM_MEMORY}, [你就也都给要], 彻底, 全部?, 一定, 千万, 把它")
_BEFORE_VERB = re.compile(
    rf"(?P<lead>{LEAD}*+)(?:(?P<disposal>[把将])?(?P<object>[^,;:]{{1,60}}?)(?P<late>(?:,|{_AFTER_OBJECT})*+))?"
)
_IS_POLITE = re.compile(f"{POLITE}|{_UNWANTED}")
_ASKS = re.compile("能|可以")
# Earlier in the sentence, these make the order a supposition or someone else's.
_NOT_SPOKEN_TO_US = re.compile("如果|要是|假如|万一|假设|的话,|[^我没]说[,:]|告诉我|劝我|叫我|让我|问我|:")
_CLOSING = re.compile(
    r"(?:一下)?(?P<done>了)?(?P<urges>吧)?(?P<asks>吗|(?<!什)么|没有?|呢)?[啊呀哦哈啦喔]?"
    rf"(?:[, ]*(?P<tag>谢谢你?|好吗|好么|好不好|可以吗|行吗|行不行))?[^\w{BLANK})\]%）]{{0,12}}\Z"
)
_ASKS_ABOUT = re.compile(
    any_of(r"怎么, 怎样, 如何, 咋办, 为什么, 是不是, 什么意思, 的(?:方法|技巧|办法|步骤), 是谁唱, 这首歌, 很难, 太难")
)


class Order(NamedTuple):
    verb: str
    """A key of `_VERBS`."""
    word: str
    """The verb as it was written."""
    start: int
    after: int
    """Where the verb ends."""
    lead: str
    """The openers and polite words, on both sides of a fronted object."""
    fronted: tuple[int, int] | None
    """The object, if it stands before the verb."""
    disposal: bool
    """把 marks that object."""
    earlier: str
    """The clauses before, in the same sentence."""

    @property
    def polite(self) -> bool:
        return _IS_POLITE.search(self.lead + self.word) is not None

    @property
    def asks(self) -> bool:
        """It is put as a question: 你能…吗."""
        return _ASKS.search(self.lead) is not None


class Extent(NamedTuple):
    stop: int
    """Where the object's words stop."""
    end: int
    """Where the request does."""
    done: bool
    """It closes with 了, as a report does."""
    urges: bool
    """It closes with 吧, 好吗 or thanks, as an order does."""


def orders_at(message: Message, verb: re.Match[str]) -> Iterator[Order]:
    """The verb with its own clause, and with the clause before, which may be its topic: 我住哪这件事，忘了吧."""
    text = message.plain
    sentence = message.sentence_start(verb.start())
    reach = max(sentence, verb.start() - REACH // 3)
    starts = [sentence] * (reach == sentence) + [at + 1 for at in range(reach, verb.start()) if text[at] in ",; "]
    for start in dict.fromkeys(starts[:1] + starts[-2:]):
        found = _BEFORE_VERB.fullmatch(text, start, verb.start())
        earlier = text[max(sentence, start - REACH) : start]
        if not found or _NOT_SPOKEN_TO_US.search(earlier):
            continue
        fronted = found.span("object") if found["object"] else None
        if fronted and text.endswith("那", start, fronted[0]):  # In 那件事 it is no opener.
            fronted = fronted[0] - 1, fronted[1]
        lead = found["lead"] + (found["late"] or "")
        yield Order(verb.lastgroup or "", verb[0], start, verb.end(), lead, fronted, bool(found["disposal"]), earlier)


def extent(message: Message, order: Order, at: int, next_clause: re.Pattern[str]) -> Extent | None:
    """The extent of an object that begins at `at`. None if the sentence is a question, and not a polite order."""
    text = message.plain
    stop, end = message.sentence_stop(at), message.sentence_end(at)
    is_question = message.is_question(at)
    if cut := next_clause.search(text, at, min(stop, at + REACH)):
        (stop, end), is_question = cut.span(), False
    closing = _CLOSING.search(text, max(at, stop - 30), stop)
    if not closing or _ASKS_ABOUT.search(text, at, min(stop, at + REACH)):
        return None
    if (is_question or closing["asks"]) and not closing["tag"] and not order.asks:
        return None
    return Extent(closing.start(), end, bool(closing["done"]), bool(closing["urges"] or closing["tag"]))
