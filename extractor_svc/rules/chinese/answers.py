"""What the assistant's question asks for, so that a short answer can be read as a fact."""

import re
from dataclasses import dataclass

from extractor_svc.rules.chinese import grammar, lexicon
from extractor_svc.rules.chinese.clauses import Clause, clauses_of
from extractor_svc.rules.chinese.patterns import CLASSES, Pattern
from extractor_svc.rules.chinese.templates import Template
from extractor_svc.rules.chinese.words import Lexicon

YES = Lexicon("是 是的 是啊 是呀 对 对的 对啊 对呀 嗯 嗯嗯 没错 有 有的 有啊 当然 确实 喜欢 会")
NO = Lexicon("不 不是 不是的 没有 没 不了")
_EVASIONS = Lexicon("""
    不 没 无 随便 都行 都可以 都喜欢 保密 秘密 算了 谢谢 好的 好吧 再说 跳过 忘了 猜 等等 稍等 哈哈 嗯 还行 一般 看情况 很多 帮 请 继续
    干嘛 你好 再见 可以 是的 想想 ok OK
""")
_TAIL_CHARACTERS = 300

# The words that give a question away, and what then answers it. The first that fits wins.
_QUESTIONS = (
    ("过敏", "对? {allergy:allergen+} 过敏?"),
    ("忌口|不吃什么|不喜欢|不爱吃|讨厌", "{dislikes:thing+}"),
    ("怎么称呼|如何称呼|叫什么|叫啥|名字|姓名|大名", "叫? {name:name} 就行|就好?"),
    ("生日|哪天出生", "{birthday:date}"),
    ("多大|几岁|年龄|年纪|贵庚", "{age:age}", "{age:years}"),
    ("老家|家乡|哪里人|哪儿人|哪的人|来自哪", "在? {hometown:locality} 人?"),
    (
        "住在?哪|住在?什么|在哪.{0,3}(?:住|生活|定居)|(?<![想要去])在哪[个座]城市(?!.*[玩游差])|所在的?城市|居住",
        "在? {city:locality}",
    ),
    ("哪家公司|哪个公司|什么公司|哪个单位|在哪.?(?:工作|上班|高就)", "在? @a? {employer:organisation}"),
    ("职业|什么工作|做什么的|哪一?行|什么行业|职位", "做|搞? @a? {occupation:trade}"),
    ("学历", "{education:@degree}"),
    ("预算", "@about? {budget:money}"),
    ("风险", "@very? {risk_tolerance:@risk|低|中等|高}"),
    ("宠物|养了?什么", "有|养了? <count>? {pet:animal+}"),
    ("饮食", "{diet:@diet|吃素}"),
    ("病史|慢性病|基础病|疾病|健康", "有? {health:ailment+}"),
    ("婚姻|结婚", "{marital_status:@marital}"),
    ("目标(?:是|呢)|什么目标", "{goal:ambition}"),
    ("擅长|特长", "{skill:thing+}"),
    *(
        (f"最(?:喜欢|爱).{{0,3}}(?:{'|'.join(nouns)})", f"{{favorite_{kind}:thing}}")
        for kind, nouns in lexicon.FAVORITE_KINDS.items()
    ),
    ("爱好|(?:喜欢|爱)[吃喝做看听玩]?点?些?(?:什么|啥)", "{likes:thing+}"),
)
_ANSWERS = [
    (
        re.compile(cue),
        tuple(Pattern(Template(f"是? {form}", CLASSES), subject="optional", confidence=0.85) for form in forms),
    )
    for cue, *forms in _QUESTIONS
]
_ABOUT = re.compile(f"[你您]家?的?({'|'.join(lexicon.RELATIONS)})")
_ABOUT_SOMETHING_ELSE = re.compile(
    "[它他她]|[猫狗]|项目|产品|文件|角色|主角|[你您](?:想|要|希望|打算)(?!我)|(?:公司|店|团队|宠物)的?(?:叫|名|多大)"
)
_A_NOT_A = {"是不是": "是", "有没有": "有", "喜不喜欢": "喜欢", "会不会": "会", "是否": ""}


@dataclass(frozen=True)
class Question:
    answers: tuple[Pattern, ...]
    relation: str
    """Whom it asks about, if not the user."""
    proposition: str
    """What a yes would affirm, in the user's person. Empty for an open question."""


def question_in(text: str) -> Question | None:
    """The last question of the assistant's message."""
    asked = [clause for clause in clauses_of(text[-_TAIL_CHARACTERS:]) if _asks(clause)]
    if not asked:
        return None
    words = asked[-1].text
    about = _ABOUT.search(words)
    if not about and _ABOUT_SOMETHING_ELSE.search(words):
        return None
    answers = next((patterns for cue, patterns in _ANSWERS if cue.search(words)), ())
    return Question(answers, about[1] if about else "", _proposition(words) if len(asked) == 1 else "")


def answers_for(predicate: str) -> tuple[Pattern, ...]:
    """The patterns that read a bare value of a predicate, as in the correction 不对，是上海."""
    return next(
        (
            patterns
            for (_, form, *_), (_, patterns) in zip(_QUESTIONS, _ANSWERS, strict=True)
            if f"{{{predicate}:" in form
        ),
        (),
    )


def evades(text: str) -> bool:
    return bool(_EVASIONS.at(text)) and text not in lexicon.PLACES and not text.startswith(("无花果", "无锡"))


def _asks(clause: Clause) -> bool:
    return grammar.asks(clause.text, clause.mark) or bool(re.search("告诉我[你您]的", clause.text))


def _proposition(question: str) -> str:
    words = re.sub("^(?:请问|所以|那么|那)", "", question).rstrip("吗么吧呢").removesuffix("对")
    for asking, stating in _A_NOT_A.items():
        words = words.replace(asking, stating)
    if grammar.asks(words, "") or "还是" in words or not words.startswith(("你", "您")):
        return ""
    return "我" + words[1:]
