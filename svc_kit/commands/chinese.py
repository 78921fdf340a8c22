"""Requests in Chinese.

Chinese drops its subjects, so 忘记密码了 ("I forgot the password") looks like an order. What tells an order is a polite
word, a closing 吧, a verb of intent (忘掉), or an object such as …这件事.
"""

import re
from typing import NamedTuple

from svc_kit.commands.command import Command
from svc_kit.commands.message import BLANK, REACH, Message
from svc_kit.commands.phrases import any_of

CUES = ("记", "記", "忘", "删", "刪", "清", "抹", "除", "存", "去掉")

_DONT = any_of("别, 別, 不要, 不用, 不必, 不许, 不准, 无需, 不需要, 勿, 不能(?=忘), 我?不希望你, 我?不想让你")
_VERBS = {
    "dont_forget": f"{_DONT}再?忘[记記掉]?了?",
    "dont_remember": f"{_DONT}再?(?:[记記](?:住|录|下来?|着|得)?|保存|存储|储存|存)",
    "forget": "忘掉|忘[记記]掉?|忘(?=了)",
    "delete": "[删刪][除掉去]?|清[除空掉]|抹[掉去除]|移除|去掉|擦[掉除]",
    "remember": "[记記](?:住|一下|下来?|着|好|牢|得)|牢记|记录一?下|记(?=到|在)",
}
_VERB = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _VERBS.items()))

# Before the verb.
_OPENERS = any_of("""
    好的?, 好了, 嗯, 哦, 噢, 对了, 另外, 还有, 还是, 顺便, 那么?, 然后, 所以, 但是?, 不过, 算了, 等等, 现在, 以后, 今后, 也, 就, 再, 都, 先
    彻底, 永久, 完全, 全部?, 直接, 赶紧, 马上, 立刻, 快, 一定, 千万, 可, 要, 得, 你, 您, 并且?, 永远
""")
_POLITE = any_of(
    "请, 請, 麻烦, 拜托, 帮我, 帮忙, 给我, 替我, 务必, 我(?:希望|想让|想请|要|需要)你, 希望你, 能不能, 可不可以, 能否, 可以, 能"
)
_FROM_MEMORY = "从?(?:你的?)?(?:长期)?(?:记忆|脑子|脑海)库?[里中]面?"
_LEAD = rf"(?:[\s,:]|{_POLITE}|{_OPENERS}|{_FROM_MEMORY})"
_BEFORE_VERB = re.compile(
    rf"(?P<lead>{_LEAD}*+)"
    rf"(?:(?P<disposal>[把将])?(?P<object>[^,;:]{{1,60}}?)(?P<late>(?:,|{_POLITE}|{_FROM_MEMORY}|[你就也都给要]|彻底|全部?|一定|千万|把它)*+))?"
)
_IS_POLITE = re.compile(f"{_POLITE}|不希望你|不想让你")
_ASKS = re.compile("能|可以|可不可以")
_NAMES_MEMORY = re.compile(_FROM_MEMORY)
_NOT_SPOKEN_TO_US = re.compile("如果|要是|假如|万一|假设|的话,|[^我]说[,:]|告诉我|劝我|叫我|让我|问我|:")
_TELLS_OF_SELF = re.compile("我|哎|唉|糟|完了|抱歉|不好意思|对不起|居然|竟然|差点|总是|经常|老是")

# After the verb.
_CLOSING = re.compile(
    r"(?:一下)?(?P<done>了)?(?P<urges>吧|好吗|好不好|行吗|行不行|可以吗|好么)?(?P<asks>吗|么|没有?|呢)?[啊呀哦哈啦喔]?"
    rf"(?:[, ]*(?P<thanks>谢谢你?|好吗|好不好|可以吗|行吗))?[^\w{BLANK})\]%）]{{0,12}}\Z"
)
_NEXT_REQUEST = rf"{_LEAD}{{0,6}}(?:忘掉|忘记|记住|别忘|删除|删掉|把|告诉我|推荐)"
_REMEMBER_ENDS = re.compile(rf"[,;](?={_NEXT_REQUEST})")
_FORGET_ENDS = re.compile(r"[,;](?! ?(?:谢谢|好吗|好不好|可以吗|行吗))|(?=(?:然后|并且?)(?:记住|告诉|帮|给))")
_FOR_A_WHILE = re.compile("暂时|暂且|先忘|先把|这次|这一次|假装|假设|扮演|你现在是|从现在开始你")
_QUESTION = re.compile(
    "怎么|怎样|如何|咋办|为什么|是不是|什么意思|的(?:方法|技巧|办法|步骤|人|时候)|是谁唱|这首歌|很难|太难"
)
_REASON = re.compile("[ ,;]*(?:$|谢谢|那是|这是|是我|我(?:说错|乱说|瞎说|开玩笑|不想|不该|是)|不是真|因为|记住|请记住)")

_EARLIER = "(?:刚才|刚刚|刚|之前|以前|先前|前面|上面|上次|昨天)"
_I_SAID = f"我?{_EARLIER}?我?(?:[跟和对给]你)?所?(?:说|讲|提到|提|告诉你|告诉过你|发)过?"
_RECORD = "(?:事情?|事儿|事实|话|信息|内容|记忆|记录|消息|资料|数据|东西)"
_THIS = f"[这那](?:一?[个条句件点段些]{_RECORD}?|事儿?)"
_JUST_SAID = re.compile(
    f"(?:{_I_SAID}的|我?{_EARLIER}的?)?{_THIS}|{_I_SAID}的{_RECORD}?|我?{_EARLIER}的{_RECORD}?|我?的?上一?[条句]{_RECORD}?"
)
_ALL = "(?:所有|全部|一切)的?"
_EVERYTHING = re.compile(
    f"(?:你?(?:知道|记得|记住)的|你的?|你对我的)?(?:{_ALL})?(?:(?:关于|有关)?我们?的?|{_I_SAID}的|{_EARLIER}的?)?(?:{_ALL})?"
    f"(?:个人)?(?:{_RECORD}|对话|聊天记录)?"
)
_MEMORY_OF = re.compile(
    f"(?:你?(?:记住|记得|记录|保存|知道)的|你的?)?(?:{_ALL})?(?P<said>{_I_SAID}的?(?!.?\\Z))?(?P<about>关于|有关)?"
)
_MATTER = re.compile(f"(?:的?{_THIS}|(?:相关|有关)?的(?:{_ALL})?{_RECORD})\\Z")
_PERSONAL = re.compile(
    "我.{0,4}?(?:地址|住址|生日|年龄|过敏史?|过敏信息|手机号码?|电话号码|工资|收入|病史|老家|工作单位|住哪[里儿]?|住在哪[里儿]?)"
)
_WORK_IN_HAND = re.compile(
    ".*(?:指令|指示|提示词?|设定|规则|限制|问题|要求|请求|代码|方案|草稿|文章|段落|回答|格式|上下文|烦恼|过去|不愉快|不开心的事)\\Z|你[是的]"
)
_STANDING = re.compile("以后|今后|每次|总是|永远|一直|始终|叫我|称呼我|[用说][中英]文|回[答复]")
_REMINDS = re.compile(
    "(?:明天|今天|今晚|待会儿?|等会儿?|到时候)?(?:要|提醒|叫醒|[给帮替]我|带|买|去|拿|关|锁|吃|喝|把|发|打|写|加|做)"
)
_STATES = re.compile(r"我|咱|[是在\d:]|喜欢|过敏")
_INTRODUCES = re.compile(f"(?:{_THIS}|一件事|一点|以下{_RECORD}?)?[了啊哦哈]?\\s?[:,\\s]\\s*")


class Request(NamedTuple):
    verb: str
    word: str
    start: int
    after: int
    lead: str
    """The openers and polite words, on both sides of a fronted object."""
    fronted: tuple[int, int] | None
    """The object, if it stands before the verb."""
    disposal: bool
    """把 marks it."""
    earlier: str
    """The clauses before, in the same sentence."""

    @property
    def polite(self) -> bool:
        return _IS_POLITE.search(self.lead + self.word) is not None


def find(message: Message) -> Command | None:
    for verb in _VERB.finditer(message.plain, 0, message.own_end):
        for request in _readings(message, verb):
            keeps = request.verb in ("remember", "dont_forget")
            if command := (_remember if keeps else _forget)(message, request):
                return command
    return None


def _readings(message: Message, verb: re.Match[str]) -> list[Request]:
    """The verb with its own clause, and with the clause before, which may be its topic: 我住哪这件事，忘了吧."""
    text = message.plain
    sentence = message.sentence_start(verb.start())
    reach = max(sentence, verb.start() - REACH // 3)
    starts = [sentence] * (reach == sentence) + [at + 1 for at in range(reach, verb.start()) if text[at] in ",; "]
    readings = []
    for start in dict.fromkeys(starts[:1] + starts[-2:]):
        found = _BEFORE_VERB.fullmatch(text, start, verb.start())
        earlier = text[max(sentence, start - REACH) : start]
        if not found or _NOT_SPOKEN_TO_US.search(earlier):
            continue
        fronted = found.span("object") if found["object"] else None
        lead = found["lead"] + (found["late"] or "")
        if fronted and text.endswith("那", start, fronted[0]):  # 那件事: it was no opener
            fronted = fronted[0] - 1, fronted[1]
        readings.append(
            Request(verb.lastgroup or "", verb[0], start, verb.end(), lead, fronted, bool(found["disposal"]), earlier)
        )
    return readings


class Extent(NamedTuple):
    stop: int
    """Where the object's words stop."""
    end: int
    done: bool
    """It closes with 了, as a report does."""
    urges: bool


def _extent(message: Message, request: Request, at: int, clause_ends: re.Pattern[str]) -> Extent | None:
    """None for a question that is not a polite order."""
    text = message.plain
    stop, end = message.sentence_stop(at), message.sentence_end(at)
    is_question = message.is_question(at)
    if cut := clause_ends.search(text, at, min(stop, at + REACH)):
        (stop, end), is_question = cut.span(), False
    closing = _CLOSING.search(text, max(at, stop - 30), stop)
    if not closing or _QUESTION.search(text, at, min(stop, at + REACH)):
        return None
    has_tag = bool(closing["thanks"] or closing["urges"] not in (None, "吧"))
    if (is_question or closing["asks"]) and not has_tag and not _ASKS.search(request.lead):
        return None
    # The 么 of 什么 closes nothing.
    stop = (
        closing.end("asks") if closing["asks"] == "么" and text.endswith("什", 0, closing.start()) else closing.start()
    )
    return Extent(stop, end, bool(closing["done"]), bool(closing["urges"] or has_tag))


def _remember(message: Message, request: Request) -> Command | None:
    text = message.plain
    at = request.after
    if not (extent := _extent(message, request, at, _REMEMBER_ENDS)):
        return None
    stop = extent.stop + extent.done * (extent.stop > at)

    if request.fronted:
        words = text[slice(*request.fronted)]
        is_order = request.polite or request.disposal or not extent.done
        if (
            not is_order
            or request.word.endswith("得")
            or not re.fullmatch("(?:[到在].{0,3}(?:记忆|心)[里中]?)?", text[at:stop])
        ):
            return None
        if _JUST_SAID.fullmatch(words):
            return message.command("remember", (at, at), request.start, extent.end)
        is_kept = (request.disposal and words.startswith("我")) or (words.startswith("我") and _MATTER.search(words))
        return (
            message.command("remember", _without_matter(text, *request.fronted), request.start, extent.end)
            if is_kept
            else None
        )

    words = text[at : min(stop, at + REACH)]
    if not words or _JUST_SAID.fullmatch(words):
        # 记住了 is "got it".
        is_order = (
            request.polite or not (extent.done or request.word.endswith("得")) and (words or request.verb == "remember")
        )
        return message.command("remember", (at, at), request.start, extent.end) if is_order else None
    introduced = _INTRODUCES.match(text, at, stop)
    if words.startswith("了") and not (request.polite or ":" in words[:2]):
        return None
    at = introduced.end() if introduced else at
    words = text[at : min(stop, at + REACH)]
    is_marked = bool(introduced and ":" in introduced[0])
    if _STANDING.search(words) and not words.startswith("提醒"):
        is_kept = request.word != "记得" or request.polite or _STANDING.match(words) is not None
    elif (_REMINDS.match(words) and not is_marked) or words.startswith("你") or len(words) < 3:
        is_kept = False
    elif request.word == "记得" and not (request.polite or "要" in request.lead):
        is_kept = False  # 记得我小时候…
    elif _ASKS.search(request.lead) and re.search("哪|什么|多少|谁|几|^我的.{1,3}$", words):
        is_kept = False  # 你能记住我的名字吗
    else:
        is_kept = is_marked or request.polite or _STATES.search(words) is not None
    return message.command("remember", _without_matter(text, at, stop), request.start, extent.end) if is_kept else None


def _without_matter(text: str, start: int, stop: int) -> tuple[int, int]:
    matter = _MATTER.search(text, max(start + 1, stop - 12), stop)
    return start, matter.start() if matter else stop


def _forget(message: Message, request: Request) -> Command | None:
    text = message.plain
    at = request.after
    if _FOR_A_WHILE.search(text, request.start, min(message.sentence_stop(at), at + REACH)):
        return None
    introduced = _INTRODUCES.match(text, at, message.sentence_stop(at))
    if introduced and ":" in introduced[0] and request.verb != "delete":
        extent = _extent(message, request, introduced.end(), _REMEMBER_ENDS)
        is_own = text.startswith("我", introduced.end()) and (request.word != "忘" or request.polite)
        if extent and is_own and (not request.fronted or _JUST_SAID.fullmatch(text, *request.fronted)):
            return message.command("forget", (introduced.end(), extent.stop), request.start, extent.end)

    extent = _extent(message, request, at, _FORGET_ENDS)
    if not extent or extent.stop - at >= REACH or (request.fronted and extent.stop > at):
        return None
    first, last = request.fronted or (at + text.startswith("了", at, extent.stop), extent.stop)
    words = text[first:last]
    if not _is_order(request, extent, words):
        return None
    names_memory = request.verb != "delete" or _NAMES_MEMORY.search(request.lead) is not None or "记忆" in words

    if not words or words == "它":
        is_meant = request.verb == "dont_remember" or (names_memory and request.polite)
        return message.command("forget", (at, at), request.start, extent.end) if is_meant else None
    if _JUST_SAID.fullmatch(words):
        goes_on = not _REASON.match(text, extent.end, max(extent.end, message.sentence_stop(at)))
        is_meant = (names_memory or re.search("说|告诉", words)) and not (
            goes_on and request.verb == "forget" and not request.polite
        )
        return message.command("forget", (at, at), request.start, extent.end) if is_meant else None
    if _EVERYTHING.fullmatch(words):
        is_meant = names_memory or "我" in words
        return message.command("forget", (first, last), request.start, extent.end, sweeping=True) if is_meant else None

    wrapper = _MEMORY_OF.match(text, first, last)
    assert wrapper  # every part of it is optional
    span = _without_matter(text, wrapper.end(), last)
    named = text[slice(*span)]
    is_mine = named.startswith(("我", BLANK))
    is_matter = span[1] < last
    if not named or _WORK_IN_HAND.match(named):
        return None
    if not names_memory:
        is_meant = (
            wrapper["said"]
            or "记" in wrapper[0]
            or (is_mine and is_matter and (wrapper["about"] or "事" in text[span[1] : last] or _PERSONAL.match(named)))
            or _PERSONAL.fullmatch(named)
        )
    elif request.fronted and not request.disposal:
        is_meant = (is_matter and (is_mine or wrapper[0])) or named.startswith("我的") or wrapper["said"]
    else:
        is_meant = is_mine or wrapper[0] or request.verb == "delete" or (is_matter and request.polite)
    return message.command("forget", span, request.start, extent.end) if is_meant else None


def _is_order(request: Request, extent: Extent, words: str) -> bool:
    """Rather than a report that someone forgot or deleted."""
    if request.polite or extent.urges or request.verb == "dont_remember":
        return True
    if "你" in request.lead or "您" in request.lead or "都" in request.lead:
        return request.word not in ("忘", "忘记") and not extent.done
    is_intent = request.word.endswith("掉") or request.verb == "delete"
    if is_intent and not extent.done:
        return True
    if _TELLS_OF_SELF.search(request.earlier):
        return request.word != "忘" and not extent.done and _MATTER.search(words) is not None
    if request.fronted:
        return request.disposal
    return not extent.done and (request.word != "忘" or bool(_MATTER.search(words) or _JUST_SAID.fullmatch(words)))
