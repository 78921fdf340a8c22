"""The function words: those that say when, how surely, and whether at all a clause holds."""

import re
from enum import Flag, auto

from extractor_svc.rules.chinese.words import Lexicon

NUMBER = "[0-9零〇一二两三四五六七八九十百千万几半]+"


class Mood(Flag):
    PLAIN = 0
    NEGATED = auto()
    CEASED = auto()
    PRESENT = auto()
    DATED = auto()
    """At some time past: a state is over, but what changed then still holds."""
    FORMER = auto()
    PASSING = auto()
    RECENT = auto()
    FUTURE = auto()
    HEDGED = auto()
    UNCLAIMED = auto()


TIMES = Mood.PRESENT | Mood.DATED | Mood.FORMER | Mood.PASSING | Mood.RECENT | Mood.FUTURE

_MODIFIERS = {
    Mood.PLAIN: """
        很 挺 蛮 满 特 特别 非常 十分 超 超级 极其 比较 相当 真 真的 真心 实在 确实 的确 太 好 最 更 贼 巨 老 尤其 格外
        有点 有点儿 有些 稍微 略 怎么 是很 是太 大 那么 一点 一点儿 根本 完全 绝对 坚决 也 还 还是 都 就 就是 只 才 又
        却 倒 倒是 并 已经 已 刚 刚刚 终于 正式 其实 基本 基本上 主要 一般 通常 平时 平常 日常 一直 一向 向来 从来 从小
        打小 天生 始终 仍然 依然 依旧 长期 常年 个人 本身 自己 独自 一个人 越来越 开始 同时 另外 此外 而且 并且 而 但
        但是 可是 不过 然后 所以 因为 由于 虽然 毕竟 反正 总之 还有 对了 顺便 顺便说一下 顺便说一句 话说 说实话 老实说
        说真的 实际上 事实上 那 嗯 哦 噢 啊 呀 呢 哈 哈哈 唉 哎 嗨 你好 您好 大家好 好的 业余 业余时间 闲暇时 空闲时
        空闲时间 没事 没事儿 没事的时候 有空 周末 下班后 总算 严重 别忘了 不要忘了 别忘记 不要忘记 记住 请记住 记得 注意
        请注意 提醒一下 告诉你 跟你说 跟你说过 说过 说了 你要知道 忘了说 考虑到 鉴于 大概 差不多 大约 是 正 顺利 成功
        发现 医生说 大夫说 说他 说她 总 总是 早就 当然 居然 竟然 算 偶尔 不但 不仅 不只 不光 不止 既 偏偏 体检 经常性
        是真的 一起 一块儿 两个 俩
    """,
    Mood.NEGATED: "不 没 没有 从不 从没 并非 不是 未",
    Mood.CEASED: "不再 再也不 再不",
    Mood.PRESENT: "现在 目前 如今 现 当前 眼下 今年 后来 这几年 这些年 近几年 至今 现如今",
    Mood.DATED: """
        去年 前年 上个月 上月 上周 上星期 上礼拜 上个星期 昨天 前天 前几天 前阵子 前段时间 前不久 年初 毕业后 毕业以后
    """,
    Mood.FORMER: """
        以前 之前 从前 曾经 曾 过去 原来 原先 原本 本来 小时候 那时 那时候 当时 当年 那会儿 早年 一度 前几年 年轻时
    """,
    Mood.PASSING: """
        今天 今晚 今早 今儿 这周 本周 这星期 这礼拜 这个星期 这几天 这两天 这个月 这会儿 这次 这回 暂时 临时 此刻 刚才
        突然 这周末 这个周末 这顿 中午 出差
    """,
    Mood.RECENT: "最近 近来 近期 这段时间 这阵子",
    Mood.FUTURE: """
        明天 后天 明晚 下周 下星期 下礼拜 下个月 下月 明年 后年 以后 将来 未来 年底 马上 即将 将 快 快要 就要 等会 待会
        过几天
    """,
    Mood.HEDGED: "可能 也许 或许 好像 似乎 应该 估计 大概是 感觉 觉得 怀疑 猜 恐怕 听说 据说 说不定",
    Mood.UNCLAIMED: """
        如果 假如 假设 要是 万一 若 倘若 就算 即使 哪怕 除非 以为 梦见 梦到 假装 差点 差一点 难道 但愿 没说 没说过
    """,
}
MOOD_OF = {word: mood for mood, words in _MODIFIERS.items() for word in words.split()}
MODIFIERS = Lexicon(MOOD_OF)
_PHRASES = (
    (re.compile(f"{NUMBER}月份?(?=搬|入职|辞职|离职|结婚)"), Mood.DATED),
    (re.compile("可(?=是)|人(?=在)"), Mood.PLAIN),
    (re.compile(f"(?:从|自从?)[^我]{{1,8}}?(?:开始|起|以来)|{NUMBER}多?年来"), Mood.PRESENT),
    (re.compile(f"{NUMBER}多?个?(?:年|月|周|天)[以之]?前|[0-9]{{2,4}}年(?![0-9内])"), Mood.DATED),
    (re.compile(f"{NUMBER}个?(?:年|月|周|天)[以之]?[后内]"), Mood.FUTURE),
    (
        re.compile("(?:[上读念]?(?:大学|高中|初中|小学)|上学|读书|读研|留学|年轻|小)(?:的时候|时候?|期间|那会儿?)"),
        Mood.FORMER,
    ),
)

PARTICLES = Lexicon("了 的 呢 啊 呀 啦 哦 噢 喔 哟 哈 嘛 咯 喽 哒 呐 耶 嘞 捏 吧 吗 来着 而已 罢了")
# What may follow a claim without changing it.
_TAIL = re.compile(
    f"(?:了?(?:已经|都)?[有快]?(?:{NUMBER}|好几|很多|好多|多)多?个?多?(?:年|月)[多半]?|很久|好久|多一[点些]|什么的|之类|等等?|左右)?"
    f"(?:{'|'.join(PARTICLES)}){{0,4}}"
)

QUESTION_WORDS = Lexicon("""
    什么 啥 哪 谁 多少 多大 几岁 几号 几点 怎么 怎样 咋 如何 为何 是否 是不是 有没有 能不能 会不会 要不要 该不该
    可不可以 喜不喜欢 喜欢不喜欢 爱不爱 对不对 算不算
""")
# These hold a question word and ask nothing.
NOT_QUESTIONS = re.compile("不怎么|没怎么|什么的|没什么|没啥|哪怕|哪吒")
QUESTION_ENDINGS = Lexicon("吗 么 没 没有 不 对吧 是吧")
TAG_QUESTIONS = Lexicon("对吗 对吧 是吗 是吧 对不对 是不是 对么 真的吗")
SUPPOSING = Lexicon("""
    个梦 举个例 打个比方 写的是
    如果 假如 假设 假定 假使 要是 万一 倘若 若是 就算 即使 哪怕 比如说我 比如我 例如我 比方说 梦见 梦到 做梦 下辈子 梦里
    小说里 游戏里 故事里 剧本里 游戏中 故事中 小说中
""")
TAKING_BACK = Lexicon("开玩笑 开个玩笑 骗你的 逗你的 逗你玩 才怪 瞎说的 乱说的 我编的 瞎编的 说着玩")
CORRECTIONS = Lexicon("不对 不是 不 错了 说错了 打错了 写错了 打错字了 记错了 搞错了 口误 更正 更正一下 纠正一下")
TRIP = re.compile(
    "[来去在到正].{0,6}(?:出差|旅游|旅行|度假|开会|玩几天)(?:了|呢|中|期间)?$|住[一两三几][天晚周]|暂住|借住|"
    "[订定].{0,3}(?:酒店|民宿)|行程|攻略"
)
_SETS_TIME = (
    (re.compile("(?:岁|小|学|年轻|毕业|结婚)的?(?:时候?|那年|那会儿?|前)$|^(?:记得|想)当"), Mood.FORMER),
    (re.compile("^等(?!等|一下)"), Mood.FUTURE),
)

ARTICLES = Lexicon("一个 一名 一位 一家 一间 一所 个 名 位 家")
LIST_JOINERS = Lexicon("、 和 跟 与 及 以及 还有 或 或者 /")
LIST_CONTINUERS = Lexicon("还有 以及 和 尤其是 特别是 另外还有")
# A value that holds one of these points into the conversation, and means nothing outside it.
POINTERS = Lexicon("""
    你 您 这个 那个 这种 那种 这样 那样 这些 那些 这么 那么 这里 那里 这儿 那儿 这款 那款 这首 这部 这本 这家 那家 这篇
    这段 这句 这版 这张 这条 这件 上面 下面 刚才 前者 后者 第一个 第二个 第三个 最后一个 前一个 后一个 上一个 下一个
    一点的 一点 前面 后面 第一种 第二种 回答 答案 方案 建议 主意 想法 版本 解释 说法 思路 回复
""")
# Words with which a further clause starts, in a message typed without punctuation.
CLAUSE_OPENERS = Lexicon("""
    我 他 她 但 不过 可是 而且 所以 然后 因为 现在 目前 今年 平时 住在 家住 来自 老家 喜欢 不喜欢 不太喜欢 也喜欢 还喜欢
    也很 也不 还不 更喜欢 讨厌 不爱 爱吃 不吃 不能 是个 是一 请 帮我 麻烦 给我推荐 推荐 有什么 有啥 有没有 有哪些 能不能
    能吃 能喝 可以 应该 该 怎么 想 预算 你 别 不要 需要 适合 要注意 求
""")
# After one of these, 我 or 他 is an object and starts nothing.
GOVERNORS = Lexicon("和 跟 与 给 对 帮 陪 带 让 叫 被 把 比 替 为 向 在 听 看 说 找 吃 用 教 问 是 像 同 吉 其")


def is_tail(text: str, start: int = 0) -> bool:
    return _TAIL.fullmatch(text, start) is not None


def modifiers_at(text: str, start: int) -> list[tuple[int, Mood]]:
    """Where each adverb or time phrase that begins at `start` ends, longest first, and what it does to the clause."""
    found = [(phrase.end(), mood) for form, mood in _PHRASES if (phrase := form.match(text, start))]
    return found + [(start + len(word), MOOD_OF[word]) for word in MODIFIERS.all_at(text, start)]


def time_set_by(clause: str) -> Mood:
    """The time that a whole clause gives to the next: 我18岁那年, 等我退休."""
    return next((mood for form, mood in _SETS_TIME if form.search(clause)), Mood.PLAIN)


def asks(clause: str, mark: str) -> bool:
    """Whether a clause, which ends with the punctuation `mark`, is a question."""
    return (
        "?" in mark
        or bool(QUESTION_ENDINGS.ending(clause.rstrip("啊呀呢")))
        or QUESTION_WORDS.within(NOT_QUESTIONS.sub("", clause))
    )
