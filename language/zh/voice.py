"""Which parts of a message the user does not say as themselves: quotations, text to work on, and role-play."""

import re
from collections.abc import Iterator

from language.phrases import any_of


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(any_of(words.split()))


RECEIVED = "[发發转轉](?:的|[来來]|[给給]我|[过過][来來])|收到[的了]?[这這一]|[转轉][发發]"
CASTS_THE_ASSISTANT = (
    "你(?:现在|就|将)?(?:是|作为|充当|模仿)(?:一[个名位]|我的)|你的(?:工作|任务|身份|角色)是|的你(?:被|打算)"
)
MAKES_A_STYLE_LAST = (
    "以后|今后|往后|之后都|每次|每回|一直|永远|一律|默认|凡是"
    "|都[用要别给]|别再|不要再|别老|别总|讨厌|喜欢|习惯|受不了|[跟和对]我[说讲聊]"
)
ASKS_IN_GENERAL = r"(?:如何|怎[么样]|什么|为什么|有哪些|请?(?:介绍|解释|评价|分析))"
SERVES_A_TASK = "^(?:如何|怎[么样]|什么样的)"
GIVES_A_TASK = "(?!.*我)(?:请?(?:写|生成|列出|比较|设计|描述)|作为一[名个位].+你)"
ASKS_OF_A_THING = (
    "(?!.*(?:意思|句|段|话|写|说|骗|真的|回|译|语|文|歌))"
    "(?=.*(?:什么|啥|哪|吗|怎么|看))(?:我能|我可以|帮我看?)?.?[这那]"
)
LEADS_TO_A_NAME = "[叫名姓称喊是好]|本人"
SIGNS = "署名|落款|签名|名片"
_QUOTATION = re.compile(r"“[^“”]*(?:”|$)|\"[^\"\n]*\"|‘[^‘’]*’|```.*?(?:```|$)|^>[^\n]*", re.DOTALL | re.MULTILINE)
_STRETCH = re.compile(r"[^,。!?;\n]+")
_SENTENCE = re.compile(r"[^。!?\n]+")
_LABEL = re.compile(r"(?<!REDACTED)(?<![0-9])(?<!http)(?<!https):")

_PLAYING = _any_of("""
    扮演 角色扮演 假装 假扮 设定 人设 cosplay 想象一下 想象你 想象我 假设 假定 模拟一 来模拟 情景模拟 情景对话 演一 我演
    你演 的口吻 的视角 第一人称 剧本杀 跑团 入戏
""")
_NOT_PLAYING = re.compile(
    "(?:喜欢|爱|讨厌|经常|爱好是)玩?(?:角色扮演|剧本杀|跑团|cosplay)|设定(?:了|一个)?(?:目标|闹钟|预算|提醒)"
)
_LEAVING_PLAY = _any_of("""
    说真的 说正经的 现实中 现实里 现实生活 不玩了 不演了 退出角色 结束扮演 退出扮演 言归正传 真实的我
""")
_WORKING_ON_TEXT = _any_of("""
    翻译 译成 译为 翻成 改写 重写 润色 修改 改成 改为 改一下 改改 纠正 纠错 校对 总结 概括 摘要 续写 扩写 缩写 仿写 分析
    分类 提取 抽取 判断 识别 朗读 复述 重复 转换 转成 造句 检查 标注 点评 批改 阅读 回答 根据 给定 语法 对不对 通顺 语病
    病句 拼音 情感 编辑 精简 简化
""")
_TEXT_AHEAD = _any_of("以下 下面 下列 如下 下文 给定 给出的 接下来")
_TEXT_NEARBY = _any_of("这句 这段 这篇 这些话 这几句 句子 上面 以上 上述 文本 原文 短文")
_TEXT_FOLLOWS = re.compile(
    "^(?:请你?|帮我|麻烦你?|给我)*(?:翻译|改写|润色|续写|造句|朗读|.{1,2}[文语]翻译|跟我[读念]|重复|复述|用.{1,4}[语文](?:说|写|表达)(?!话))"
)
_TEXT_PRECEDES = re.compile(
    "(?:[语文话]|翻译)[该要应]{0,2}(?:怎么|如何|咋)(?:说|讲|写|表达|读)|怎么翻译|[翻译]译?[成为].{1,4}[语文]|翻译一下$|"
    "[的 ](?:英|日|韩|法|德)[语文](?:是|翻译|$)|改[成为].{1,4}句|是什么意思"
)
_STORY = re.compile(
    "(?:写|编|创作|生成)[^,。]{0,14}(?:故事|小说|剧本|台词|歌词|对话|独白|作文|例句)|应用题|数学题|已知"
)
_PLAY_BEGINS = re.compile("角色扮演|[我你来]扮演|假装[我你]|[我你]假装|[我你]来?演[一个]|入戏|模拟面试|情景对话")
_CASTING = re.compile("你(?:现在|就)?(?:是|当|来当)[^,。?不]{1,12}[,。;] ?(?:而|那)?我(?:现在|就)?(?:是|当|来当)")
_IN_ENGLISH = re.compile(r"(?i)(?<![a-z])(?:translate|rewrite|proofread|paraphrase|role-?play|pretend)(?![a-z])")
_WORD_PROBLEM = re.compile(
    "[几两二三四五0-9]倍|一共[有要]?[几多]|还剩[下几多]|比我[大小][0-9一二两三四五六七八九十]+岁.{0,12}[几多]"
)
_ASKS_FOR_TEXT = re.compile(
    "(?:翻译|润色|改写|修改|校对)的(?:内容|文本|句子|文字|话|段落|文章)|(?:原文|句子|文本|文字)发给我|(?:接下来|之后|以后|下面)我[说发]的.{0,8}翻译"
)
# Before a colon, these announce the user's own words. Any other label makes what follows somebody's text.
_OWN_LABELS = _any_of("""
    MBTI 专业 体重 信仰 停车位 偶像 办公室 发薪日 口味 国籍 地址 外号 学号 宗教 家庭住址 小名 尺码 属相 工位 工号
    工资 工龄 年收入 年薪 幸运数字 座右铭 性别 性格 户口 房租 房贷 技术栈 收入 收货地址 时区 星座 昵称 月供 月收入
    月薪 母校 母语 民族 生肖 研究方向 纪念日 结婚纪念日 网名 肤质 英文名 血型 身高 车位 车位号 车牌 车牌号 邮箱
    邮箱地址 鞋号 鞋码 预产期
    记住 记一下 记下 注意 提醒 补充 更正 纠正 更新 介绍 情况 信息 背景 备注 对了 另外 顺便 说一下 说一句 告诉你 跟你说
    要求 别忘了 姓名 名字 年龄 职业 爱好 生日 城市 坐标 学历 预算 目标 过敏 喜欢 讨厌 老家 公司 单位 好消息 说明 偏好
    关于我 有个问题 有一个问题 请教 咨询 求助 想问 分析一下 看看 是这样 PS ps
""")


def borrowed_spans(text: str) -> Iterator[tuple[int, int]]:
    """They may overlap."""
    for quotation in _QUOTATION.finditer(text):
        yield quotation.span()
    for opening in filter(None, (_CASTING.search(text), _IN_ENGLISH.search(text))):
        yield opening.start(), len(text)
    if _WORD_PROBLEM.search(text) and re.search("几|多少", text):
        yield 0, len(text)
    yield from _before_requests(text)
    yield from _after_openings(text)


def _before_requests(text: str) -> Iterator[tuple[int, int]]:
    """Text that comes first, and then what to do with it: 我是厨师。翻译成日语."""
    for sentence in _SENTENCE.finditer(text):
        words = sentence[0]
        found = _TEXT_PRECEDES.search(words)
        if found and not _TEXT_AHEAD.search(words) and ":" not in words[found.start() :]:
            holds_its_text = "我" in words.replace("帮我", "")
            yield sentence.start() if holds_its_text else 0, sentence.end()
    last = "".join(_STRETCH.findall(text.rstrip())[-1:])
    if _WORKING_ON_TEXT.search(last) and _TEXT_NEARBY.search(last) and ":" not in last:
        yield 0, len(text)


def _after_openings(text: str) -> Iterator[tuple[int, int]]:
    start = None
    for stretch in _STRETCH.finditer(text):
        if start is None and _opens_borrowed_text(stretch[0].strip()):
            start = stretch.start()
        elif start is not None and _LEAVING_PLAY.search(stretch[0]):
            yield start, stretch.start()
            start = None
    if start is not None:
        yield start, len(text)


def continues_borrowed_text(text: str, previous: str, *, from_user: bool) -> bool:
    """Whether the message before set this one up as a part to play or a text to work on."""
    if _LEAVING_PLAY.search(text) or _LEAVING_PLAY.search(previous):
        return False
    if _ASKS_FOR_TEXT.search(previous):
        return True
    if from_user and _awaits_text(previous):
        return True
    return bool(_PLAY_BEGINS.search(_NOT_PLAYING.sub("", previous)) or (from_user and _CASTING.search(previous)))


def _awaits_text(request: str) -> bool:
    """Whether it ends by announcing a text, and holds none: 帮我翻译下面这句话."""
    last = "".join(_STRETCH.findall(request.rstrip())[-1:])
    announces = last.endswith(":") or (_TEXT_AHEAD.search(last) and ":" not in last)
    return bool(announces and _WORKING_ON_TEXT.search(last.replace("回答", "")))


def _opens_borrowed_text(words: str) -> bool:
    if _PLAYING.search(_NOT_PLAYING.sub("", words)) or _TEXT_FOLLOWS.search(words) or _STORY.search(words):
        return True
    if _WORKING_ON_TEXT.search(words) and (_TEXT_AHEAD.search(words) or _TEXT_NEARBY.search(words)):
        return not re.search("我的(?:情况|信息|背景|条件)", words)
    label = _LABEL.search(words)
    if label is None:
        return False
    head = words[: label.start()]
    return bool(_WORKING_ON_TEXT.search(re.sub("纠正|分析一下", "", head))) or not _OWN_LABELS.search(head)
