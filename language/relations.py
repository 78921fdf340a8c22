"""What one person can be to another, in English and Chinese: that "mum" is 妈妈, and that 姐姐 is a sister."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from language.text import fold, has_han

# A kind, then what sets it apart from others of that kind, then its words.
_TABLE = """
mother: mother, mom, mum, mommy, mummy, mama, 妈, 妈妈, 老妈, 母亲, 娘
father: father, dad, daddy, papa, 爸, 爸爸, 老爸, 父亲, 爹
parent: parent, 父母, 爸妈
sister: sister, sis, 姐妹
sister older: 姐, 姐姐, 姊姊, 老姐
sister older first: 大姐
sister older second: 二姐
sister younger: 妹, 妹妹, 老妹, 小妹
brother: brother, 兄弟
brother older: 哥, 哥哥, 老哥
brother older first: 大哥
brother older second: 二哥
brother younger: 弟, 弟弟, 老弟
sibling: sibling, twin, 兄弟姐妹, 双胞胎
son: son, boy, 儿子
son older: 大儿子
son younger: 小儿子
daughter: daughter, girl, 女儿, 闺女
daughter older: 大女儿
daughter younger: 小女儿
child: child, children, kid, baby, toddler, teenager, newborn, little one, 孩子, 小孩, 娃, 宝宝
child older: 大宝
child younger: 二宝
wife: wife, 妻子, 老婆, 太太, 媳妇, 媳妇儿
husband: husband, hubby, 丈夫, 老公, 先生
partner: partner, spouse, 伴侣, 爱人, 另一半, 对象, 老伴, 老伴儿
fiance: fiance, fiancee, fiancé, fiancée, 未婚夫, 未婚妻
girlfriend: girlfriend, gf, 女朋友, 女友
boyfriend: boyfriend, bf, 男朋友, 男友
ex: ex, 前任
ex wife: ex-wife, 前妻
ex husband: ex-husband, 前夫
ex girlfriend: ex-girlfriend, 前女友
ex boyfriend: ex-boyfriend, 前男友
grandmother: grandmother, grandma, granny, nana, 阿嬷
grandmother paternal: 奶奶, 祖母
grandmother maternal: 外婆, 姥姥, 外祖母
grandfather: grandfather, grandpa, granddad, 阿公
grandfather paternal: 爷爷, 祖父
grandfather maternal: 外公, 姥爷, 外祖父
grandparent: grandparent
grandson: grandson
grandson paternal: 孙子
grandson maternal: 外孙
granddaughter: granddaughter
granddaughter paternal: 孙女
granddaughter maternal: 外孙女
grandchild: grandchild, grandchildren, grandkid
aunt: aunt, auntie
aunt maternal: 阿姨, 姨妈
aunt maternal older: 大姨
aunt maternal younger: 小姨
aunt paternal: 姑姑, 姑妈
aunt paternal younger: 小姑
aunt 婶: 婶婶, 婶子
uncle: uncle
uncle maternal: 舅舅
uncle maternal older: 大舅
uncle maternal younger: 小舅
uncle 叔: 叔叔
uncle 伯: 伯伯, 伯父, 大伯
cousin: cousin
niece: niece
nephew: nephew
mother-in-law: mother-in-law, 婆婆, 岳母, 丈母娘
father-in-law: father-in-law, 公公, 岳父, 老丈人
sister-in-law: sister-in-law
sister-in-law 弟媳: 弟媳, 弟妹
brother-in-law: brother-in-law
son-in-law: son-in-law, 女婿
daughter-in-law: daughter-in-law, 儿媳, 儿媳妇
stepmother: stepmother, stepmom, 继母
stepfather: stepfather, stepdad, 继父
stepchild: stepchild, stepchildren
family: family
friend: friend, buddy, pal, mate, 朋友, 哥们, 哥们儿
friend best: bestie, 好朋友, 好友, 最好的朋友, 闺蜜, 死党, 发小
colleague: colleague, coworker, co-worker, teammate, 同事, 搭档
colleague former: 前同事
boss: boss, manager, supervisor, 老板, 上司, 领导, 上级, 主管, 经理
report: 下属, 下级
assistant: assistant, secretary, 助理, 秘书
cofounder: cofounder, co-founder, business partner, 合伙人
client: client, 客户
classmate: classmate, 同学, 老同学, 同桌
roommate: roommate, flatmate, housemate, 室友, 舍友
neighbor: neighbor, neighbour, 邻居
landlord: landlord, landlady, 房东
teacher: teacher, tutor, 老师, 班主任
mentor: mentor, 导师, 师傅, 师父
student: student, 学生, 徒弟
coach: coach, 教练
nanny: nanny, 保姆
"""
# Each of these words is set apart from the others of its kind.
_DISTINCT = {
    "cousin": "表哥 表姐 表弟 表妹 表兄 堂哥 堂姐 堂弟 堂妹 堂兄",
    "aunt": "舅妈 伯母",
    "uncle": "姑父 姨父 二叔 小叔",
    "niece": "侄女 外甥女",
    "nephew": "侄子 外甥",
    "sister-in-law": "嫂子 小姨子 小姑子",
    "brother-in-law": "姐夫 妹夫 小舅子",
    "classmate": "大学同学 高中同学 学长 学姐 学弟 学妹 师兄 师姐 师弟 师妹",
    "roommate": "大学室友",
}
_OWN_KINDS = """
    stepson stepdaughter stepsister stepbrother half-sister half-brother in-laws godson goddaughter doctor dentist
    therapist 老乡 战友
"""
_QUALIFIERS = {
    **dict.fromkeys(("older", "elder", "big"), ("older",)),
    **dict.fromkeys(("younger", "little", "baby", "kid"), ("younger",)),
    **dict.fromkeys(("oldest", "eldest"), ("older", "first")),
    "youngest": ("younger", "last"),
    **dict.fromkeys(("other", "another", "second", "new"), ("other",)),
    **dict.fromkeys(("former", "ex"), ("former",)),
    **dict.fromkeys(("best", "closest"), ("best",)),
    **{word: (word,) for word in ("twin", "middle", "maternal", "paternal", "childhood", "college", "school")},
    **dict.fromkeys(("good", "close", "dear", "old", "lovely", "only", "own", "work", "teenage"), ()),
}
_GROUPS = {
    "parent": {"mother", "father"},
    "sibling": {"sister", "brother"},
    "child": {"son", "daughter"},
    "grandparent": {"grandmother", "grandfather"},
    "grandchild": {"grandson", "granddaughter"},
    "partner": {"wife", "husband", "fiance", "girlfriend", "boyfriend"},
}
_GROUPS["family"] = {*_GROUPS, *(kind for kinds in _GROUPS.values() for kind in kinds)}
_IN_LOVE = {"partner", "ex", *_GROUPS["partner"]}
_COMMON = frozenset(
    ("friend", "colleague", "classmate", "neighbor", "client", "student", "report", "teacher", "cousin")
)
_SET_APART = frozenset(("other", "former"))


@dataclass(frozen=True)
class Relation:
    kind: str
    traits: frozenset[str] = frozenset()
    plural: bool = False

    @property
    def is_common(self) -> bool:
        """People have many of these, so that two mentions are as likely to be two people."""
        return self.kind in _COMMON and not self.traits

    def may_be(self, other: "Relation") -> bool:
        """One person could be called both: "sister" and "older sister", but not "older" and "younger sister"."""
        is_same_kind = self.kind == other.kind or any(
            one in _GROUPS.keys() - {"family"} and two in _GROUPS[one]
            for one, two in ((self.kind, other.kind), (other.kind, self.kind))
        )
        traits_fit = self.traits <= other.traits or other.traits <= self.traits
        return (
            is_same_kind
            and traits_fit
            and self.plural == other.plural
            and not (self.traits ^ other.traits) & _SET_APART
        )

    def may_become(self, other: "Relation") -> bool:
        """A girlfriend becomes a wife, and a colleague a former one."""
        return self.kind == other.kind or {self.kind, other.kind} <= _IN_LOVE

    def takes_in(self, other: "Relation") -> bool:
        """A question about this one is also about the other: "my parents" takes in a mother."""
        if self.kind == other.kind:
            return self.traits <= other.traits or other.traits <= self.traits
        return other.kind in _GROUPS.get(self.kind, ()) or (
            self.kind in _GROUPS.get(other.kind, ()) and other.kind != "family"
        )


def _words() -> Iterator[tuple[str, Relation]]:
    for line in _TABLE.strip().splitlines():
        head, _, words = line.partition(": ")
        kind, *traits = head.split()
        for word in words.split(", "):
            yield word, Relation(kind, frozenset(traits), plural=word.endswith(("children", "父母", "爸妈")))
    for kind, words in _DISTINCT.items():
        yield from ((word, Relation(kind, frozenset([word]))) for word in words.split())
    yield from ((word, Relation(word)) for word in _OWN_KINDS.split())


_BY_WORD = dict(_words()) | {"家人": Relation("family"), "全家": Relation("family"), "家里人": Relation("family")}
_LONGEST_FIRST = sorted(_BY_WORD, key=len, reverse=True)
ENGLISH = (
    rf"(?:(?:{'|'.join(_QUALIFIERS)}) ){{0,2}}(?:{'|'.join(word for word in _LONGEST_FIRST if not has_han(word))})s?"
    r"(?![\w-])"
)
"""An expression for a relation with its qualifiers, in lower case."""
CHINESE = f"(?:{'|'.join(word for word in _LONGEST_FIRST if has_han(word))})"
_ANY = re.compile(rf"(?<![a-z-]){ENGLISH}|{CHINESE}")


def relation_of(words: str) -> Relation | None:
    """None unless all of the words name a relation."""
    parts, traits = fold(words).split(), set[str]()
    while (word := " ".join(parts)) not in _BY_WORD and word.removesuffix("s") not in _BY_WORD:
        if len(parts) < 2 or parts[0] not in _QUALIFIERS:
            return None
        traits.update(_QUALIFIERS[parts.pop(0)])
    known = _BY_WORD.get(word) or _BY_WORD[word.removesuffix("s")]
    return Relation(known.kind, known.traits | traits, known.plural or word not in _BY_WORD)


def typed(relation_type: str) -> Relation:
    """An app's own words for a relation are a kind of their own."""
    return relation_of(relation_type) or Relation(fold(relation_type))


def relations_in(text: str) -> Iterator[tuple[Relation, int, int]]:
    """With where each starts and ends. `text` is in lower case."""
    for match in _ANY.finditer(text):
        if relation := relation_of(match[0]):
            yield relation, match.start(), match.end()
