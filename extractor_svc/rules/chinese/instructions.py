"""Standing instructions on how to reply, as against a request about one reply."""

import re

from extractor_svc.rules.chinese import lexicon
from extractor_svc.rules.chinese.words import Lexicon

_STANDING = Lexicon("""
    以后 今后 往后 从现在起 从现在开始 从今天起 从今往后 每次 总是 始终 一直 一律 永远 默认 所有回 一概
""")
_ONCE = Lexicon("这次 这回 这个问题 这道 这题 这篇 这段 下面 以下 这一次 暂时")
_REPLYING = Lexicon("回答 回复 答复 答案 说话 讲话 交流 沟通 对话 聊天 解释 输出 语气 跟我说 和我说 跟我聊 和我聊 称呼")
_MANNERS = lexicon.LANGUAGES | Lexicon("""
    简短 简洁 简单 简明 精简 简练 短一 短点 详细 具体 直接 正式 随意 口语 通俗 幽默 温柔 礼貌 专业 严谨 啰嗦 罗嗦 废话
    客套 太长 要点 分点 列表 表格 条列 步骤 结论 举例 例子 表情 emoji 术语 敬语 markdown Markdown 代码 注释 字以内 0字
    百字 句话 客气 公制 来源 出处 大白话
""")
_ONLY_OF_REPLIES = Lexicon("表情 emoji 废话 客套 啰嗦 敬语 注释 markdown Markdown 分点 结论 简洁 简短 术语")
_COMMANDING = Lexicon("请 都 别 不要 不用 少 用 尽量 要 记得 麻烦 先 一点 点 些 保持 希望 不许 必须")
_COMPLAINING = Lexicon("为什么 怎么 为啥 老是 你总是 你每次都 你一直")
_LEAD_WORDS = _STANDING | Lexicon("请 请你 麻烦 麻烦你 你 您 我希望 希望 记住 记得 能不能 可以 都 的 还有 另外")
_LEAD = re.compile(f"(?:(?!所有)(?:{'|'.join(_LEAD_WORDS)})|(?:回答|回复)我?(?:的?问题)?(?:的时候|时))*")
_PREFERENCE = re.compile("我(?:更|比较|还是|个人)?(?:喜欢|偏好|习惯|希望|(?=不喜欢|讨厌))")
_PREFERRED_REPLIES = re.compile("回答|回复|答案|解释|你用|你说话")
_ABOUT_ONE_REPLY = re.compile("[这那]|你的(?:回答|回复|解释)$")
_USE = re.compile("(?:以后|今后)请?都?请?[用说讲]")
_IMPERATIVES = _COMMANDING | _REPLYING | _MANNERS | Lexicon("给 说 讲 只 所有 带 加 不 跟我")
# 回答尽量简短 names no question, so it is about all of them.
_OF_ALL_REPLIES = re.compile("(?:[跟和]我)?(?:回答|回复|说话)(?:请|要|尽量|尽可能|别|不要|不用|保持)")
_LONGEST = 40  # characters
_CLOSE = re.compile("(?:就好|就行|即可|好吗|可以吗|行吗|吧|哦|啊|哈|了|吗)*$")


def is_standing(text: str) -> bool:
    return _STANDING.within(text) and not _ONCE.within(text)


def reply_style(text: str, *, standing: bool) -> tuple[int, int, bool] | None:
    """Where the instruction is in a clause, and whether it lasts. `standing`: the sentence has already said so."""
    if not _MANNERS.within(text) or _COMPLAINING.within(text) or "[" in text or len(text) > _LONGEST:
        return None
    once = _ONCE.within(text)
    if not text.startswith("我希望你") and (preference := _PREFERENCE.match(text)):
        is_style = _PREFERRED_REPLIES.search(text) and not _ABOUT_ONE_REPLY.search(text)
        return (preference.end(), _end(text), not once) if is_style else None
    standing = standing or is_standing(text) or text.startswith("我希望你")
    if not _REPLYING.within(text) and not (standing and (_ONLY_OF_REPLIES.within(text) or _USE.match(text))):
        return None
    lead = _LEAD.match(text)
    start = lead.end() if lead else 0
    if not _IMPERATIVES.at(text, start) or start >= _end(text):
        return None
    return start, _end(text), (standing or _OF_ALL_REPLIES.match(text, start) is not None) and not once


def _end(text: str) -> int:
    close = _CLOSE.search(text)
    return close.start() if close else len(text)
