"""What the assistant's question asks for, so that a short answer can be read as a fact."""

import re
from dataclasses import dataclass

from extractor_svc.rules.chinese import grammar, lexicon
from extractor_svc.rules.chinese.clauses import Clause, clauses_of
from extractor_svc.rules.chinese.grammar import Mood
from extractor_svc.rules.chinese.patterns import Pattern, group
from extractor_svc.rules.chinese.statements import Statement
from extractor_svc.rules.chinese.words import Lexicon

YES = Lexicon("是 是的 是啊 是呀 对 对的 对啊 对呀 嗯 嗯嗯 没错 有 有的 有啊 当然 确实 喜欢 很喜欢 会 过敏")
NO = Lexicon("不 不是 不是的 没有 没 不了 不住了 不吃了 不喜欢 不喜欢了 不会 不过敏")
_EVASIONS = Lexicon("""
    不 没 无 随便 都行 都可以 都喜欢 保密 秘密 算了 谢谢 好的 好吧 再说 跳过 忘了 猜 等等 稍等 哈哈 嗯 还行 一般 看情况
    很多 帮 请 继续 干嘛 你好 再见 可以 是的 想想 ok OK
""")
_TAIL_CHARACTERS = 300

# The words that give a question away, and what then answers it. The first that fits wins.
_QUESTIONS = (
    ("过敏", "对? {allergy:allergen+} 过敏?"),
    ("忌口|不吃|不喜欢|不爱吃|讨厌", "{dislikes:thing+}"),
    ("怎么称呼|如何称呼|叫什么|叫啥|名字|姓名|大名", "叫? {name:name} 就行|就好?"),
    ("生日|哪天出生", "{birthday:date}"),
    ("多大|几岁|年龄|年纪|贵庚", "{age:age}", "{age:years}"),
    ("老家|家乡|哪里人|哪儿人|哪的人|来自哪", "在? {hometown:locality} 人?"),
    (
        "住在?哪|住在?什么|在哪.{0,3}(?:住|生活|定居)|(?<![想要去])在哪[个座]城市(?!.*[玩游差])|所在的?城市|居住",
        "在? {city:locality}",
    ),
    ("哪家公司|哪个公司|什么公司|哪个单位|在哪.?(?:工作|上班|高就)", "在? @a? {employer:organisation}"),
    ("职业|什么工作|做什么的|哪一?行|什么行业|职位", "做|搞? @a? {occupation:trade}", "{occupation:livelihood}"),
    ("学历", "{education:@degree}"),
    ("预算", "@about? {budget:money}"),
    ("风险", "@very? {risk_tolerance:@risk|低|中等|高}"),
    ("宠物|养了?什么", "有|养了? <count>? {pet:animal+}"),
    ("有.{0,2}(?:孩子|小孩|兄弟姐妹)", "有? {family:kin+}"),
    ("饮食", "{diet:@diet|吃素}"),
    ("病史|慢性病|基础病|疾病|健康", "有? {health:ailment+}"),
    ("婚姻|结婚", "{marital_status:@marital}"),
    ("目标(?:是|呢)|什么目标", "{goal:ambition}"),
    ("擅长|特长", "{skill:thing+}"),
    *(
        (f"最(?:喜欢|爱).{{0,3}}(?:{'|'.join(nouns)})", f"{{favorite_{kind}:thing}}")
        for kind, nouns in lexicon.FAVORITE_KINDS.items()
    ),
    ("爱好|(?:喜欢|爱)[吃喝做看听玩]?点?些?(?:什么|啥|哪[种类些])|喜欢(?![这那哪]).{1,6}还是", "{likes:thing+}"),
)
_ANSWERS = [
    (re.compile(cue), tuple(group("\n".join(forms), subject="optional", confidence=0.85))) for cue, *forms in _QUESTIONS
]
_ABOUT = re.compile(f"[你您]家?的?({'|'.join(lexicon.RELATIONS)})")
_ABOUT_SOMETHING_ELSE = re.compile(
    "[它他她]|项目|产品|文件|角色|主角|[你您](?:知道|猜|觉得|认为)|[你您](?:想|要|希望|打算)(?!我)|"
    "(?:公司|店|团队|宠物|[猫狗咪])的?(?:叫|名|多大|几岁|喜欢|对)"
)
_IMPLIES_YOU = re.compile(
    "(?:请问|那么?|还|平时|现在|目前|今年|方便说下?)*(?:有|是|对|住|在|叫|做|最?喜欢|怎么称呼|如何称呼|贵|多大|预算|老家|生日|年龄|职业|风险|养)"
)
_REQUEST = re.compile("^.[个首]|一下|不错|[很真太挺好][好棒累忙烦冷热]|^(?:推荐|告诉|介绍|打开|播放|给我|说说)")
_MOST_QUESTIONS = 3
_A_NOT_A = {"是不是": "", "有没有": "有", "喜不喜欢": "喜欢", "会不会": "会", "是否": ""}


@dataclass(frozen=True)
class Question:
    answers: tuple[Pattern, ...]
    relation: str
    """Whom it asks about, if not the user."""
    proposition: str
    """What a yes would affirm, in the user's person. Empty for an open question."""


def question_in(text: str) -> Question | None:
    """What the end of the assistant's message asks about the user, or about one of their relations."""
    asked = [clause.text for clause in clauses_of(text[-_TAIL_CHARACTERS:]) if _asks(clause)][-_MOST_QUESTIONS:]
    asked = [words for words in asked if _is_personal(words)]
    if not asked:
        return None
    about = _ABOUT.search(asked[0])
    answers = [next((patterns for cue, patterns in _ANSWERS if cue.search(words)), ()) for words in asked]
    # Any words pass for a taste, so the choosier patterns get the first try.
    ordered = sorted((pattern for each in answers for pattern in each), key=_takes_any_words)
    return Question(tuple(ordered), about[1] if about else "", _proposition(asked[0]) if len(asked) == 1 else "")


def answers_for(predicate: str) -> tuple[Pattern, ...]:
    """The patterns that read a bare value of a predicate, as in the correction 不对，是上海."""
    return next((patterns for _, patterns in _ANSWERS if predicate in patterns[0].template.predicates), ())


def evades(text: str) -> bool:
    return (bool(_EVASIONS.at(text)) and not text.startswith(("无花果", "无锡"))) or _REQUEST.search(text) is not None


def is_direct(answer: Statement) -> bool:
    """Whether words that fit the question answer it, rather than say something else: 我想想, 天气不错."""
    if answer.opening.mood & (Mood.NEGATED | Mood.PASSING):
        return False
    return answer.opening.mention is None or not _takes_any_words(answer.pattern)


def _takes_any_words(pattern: Pattern) -> bool:
    return bool(pattern.template.predicates & {"likes", "dislikes", "allergy", "skill"})


def _is_personal(question: str) -> bool:
    if _ABOUT_SOMETHING_ELSE.search(question) and not _ABOUT.search(question):
        return False
    return bool(re.search("[你您]", question)) or _IMPLIES_YOU.match(question) is not None


def _asks(clause: Clause) -> bool:
    return grammar.asks(clause.text, clause.mark) or bool(re.search("告诉我[你您]的", clause.text))


def _proposition(question: str) -> str:
    words = re.sub("^(?:请问|所以|那么|那)", "", question).rstrip("吗么吧呢").removesuffix("对")
    for asking, stating in _A_NOT_A.items():
        words = words.replace(asking, stating)
    if grammar.asks(words, "") or "还是" in words or not words.startswith(("你", "您")):
        return ""
    return "我" + words[1:]
