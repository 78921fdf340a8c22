"""The predicates that facts are filed under, and how each one reads in English and Chinese."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from svc_kit.memory import chinese_names

FactType = Literal["fact", "preference", "constraint", "goal"]

ME = "me"
GUEST = "guest"
SHOPPING = "shopping"
"""The scope of shop_svc."""
IMPORTED_MEMORIES = "imported-memories"
"""The session whose messages are another product's notes about the user, and not the user's own words."""
NOTE = "note"
FAVORITE = "favorite_"
JOBS = ("employer", "occupation")


@dataclass(frozen=True)
class Predicate:
    name: str
    many: bool = False
    """Values add up. Otherwise a new value replaces the old."""
    adds: Literal["never", "when_said", "always"] = "never"
    """Without `many`: when a new value holds beside the old ones, and replaces only those that it conflicts with."""
    type: FactType = "fact"
    en: str = ""
    zh: str = ""
    """`en` and `zh` stand before the value, as in "lives in Lyon" and "住在成都"."""
    opposite: str = ""
    """Asserting a value here retracts the same value there."""
    standing: bool = False
    """It goes into a prompt without being searched for, and never fades."""
    description: str = ""

    @property
    def holds_one(self) -> bool:
        """A new value replaces the old, unless it is said to add."""
        return not self.many and self.adds != "always"


_DEFAULTS = (
    Predicate("name", en="is called", zh="名字是"),
    Predicate("age", en="is aged", zh="年龄是"),
    Predicate("birthday", en="has a birthday on", zh="生日是"),
    Predicate("city", en="lives in", zh="住在"),
    Predicate("hometown", en="comes from", zh="老家是"),
    Predicate("employer", adds="when_said", en="works at", zh="工作单位是"),
    Predicate("occupation", adds="when_said", en="works as", zh="职业是"),
    Predicate("education", en="has as education:", zh="学历是"),
    Predicate("marital_status", en="is, by marital status,", zh="婚姻状况是"),
    Predicate("diet", adds="always", type="constraint", en="keeps a diet:", zh="饮食习惯是", standing=True),
    Predicate(
        "reply_style",
        adds="always",
        type="preference",
        en="wants replies like this:",
        zh="希望的回复方式：",
        standing=True,
    ),
    Predicate("budget", adds="when_said", type="constraint", en="has a budget of", zh="预算是"),
    Predicate("risk_tolerance", type="preference", en="has a risk tolerance of", zh="风险偏好是"),
    Predicate("likes", many=True, type="preference", en="likes", zh="喜欢", opposite="dislikes"),
    Predicate("dislikes", many=True, type="preference", en="dislikes", zh="不喜欢", opposite="likes"),
    Predicate("allergy", many=True, type="constraint", en="is allergic to", zh="过敏原：", standing=True),
    Predicate("health", many=True, en="has as a health matter:", zh="健康状况："),
    Predicate("pet", many=True, en="has a pet:", zh="养的宠物："),
    Predicate("family", many=True, en="has as family:", zh="家人："),
    Predicate("owns", many=True, en="owns", zh="拥有"),
    Predicate("skill", many=True, en="has a skill:", zh="擅长"),
    Predicate("habit", many=True, en="has a habit:", zh="习惯："),
    Predicate("goal", many=True, type="goal", en="has a goal:", zh="目标："),
    Predicate("constraint", many=True, type="constraint", en="has a constraint:", zh="限制：", standing=True),
    Predicate(NOTE, many=True, en="noted:", zh="备注："),
)


_QUERY_WORDS = {
    "name": "name 名字 姓名 叫",
    "age": "age old 年龄 年纪 岁 多大",
    "birthday": "birthday born birth 生日 出生",
    "city": "city town live 城市 住",
    "hometown": "hometown born grew 老家 家乡 故乡",
    "employer": "employer company work 公司 单位 上班 工作",
    "occupation": "occupation job profession career work 职业 职位 工作",
    "education": "education degree study school university 学历 学校 大学 毕业",
    "marital_status": "married single 婚姻 结婚 单身",
    "diet": "diet 饮食 忌口",
    "budget": "budget afford 预算",
    "risk_tolerance": "risk 风险",
    "likes": "hobby enjoy 爱好 兴趣",
    "dislikes": "dislike hate 讨厌",
    "allergy": "allergy allergic 过敏",
    "health": "health illness medical 健康 病",
    "pet": "pet animal 宠物",
    "family": "family 家人 家庭",
    "skill": "skill 技能 特长 擅长",
    "habit": "habit routine 习惯",
    "goal": "goal aim 目标",
    "owns": "",
    "reply_style": "",
    NOTE: "",
}


def query_words(predicate: str) -> str:
    """The words that ask for a predicate's value, which a fact's sentence need not have: "city" for "lives in"."""
    return _QUERY_WORDS.get(predicate, predicate.removeprefix(FAVORITE).replace("_", " "))


class Vocabulary:
    """The default predicates and a tenant's own, which may redefine a default one."""

    def __init__(self, own: Iterable[Predicate] = ()) -> None:
        self._by_name = {predicate.name: predicate for predicate in _DEFAULTS}
        for predicate in own:
            known = self[predicate.name]
            self._by_name[predicate.name] = replace(
                known, many=predicate.many, adds="never", type=predicate.type, description=predicate.description
            )

    def __iter__(self) -> Iterator[Predicate]:
        return iter(self._by_name.values())

    def __contains__(self, name: str) -> bool:
        return name in self._by_name or (name.startswith(FAVORITE) and name != FAVORITE)

    def __getitem__(self, name: str) -> Predicate:
        """Any name has an answer: one outside the vocabulary holds a single value."""
        if known := self._by_name.get(name):
            return known
        words = name.replace("_", " ")
        if name.startswith(FAVORITE):
            return Predicate(name, type="preference", en=f"has as {words}:", zh=f"{chinese_names.favorite(name)}：")
        return Predicate(name, en=f"has as {words}:", zh=f"{words}：")
