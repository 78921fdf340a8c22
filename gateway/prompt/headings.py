"""What a predicate's values stand under in a profile, in English and Chinese."""

from language.text import Language
from svc_kit.memory import chinese_names
from svc_kit.memory.vocabulary import FAVORITE, NOTE

ASKED_TO_REMEMBER = " pinned note"
"""In place of a predicate. No predicate has a space, so none can pass for it."""

_HEADINGS = {
    "reply_style": ("wants replies", "希望的回复方式"),
    "allergy": ("allergic to", "过敏"),
    "diet": ("diet", "饮食"),
    "constraint": ("constraints", "限制"),
    "name": ("name", "姓名"),
    "age": ("age", "年龄"),
    "birthday": ("birthday", "生日"),
    "city": ("lives in", "住在"),
    "hometown": ("comes from", "老家"),
    "occupation": ("works as", "职业"),
    "employer": ("works at", "工作单位"),
    "health": ("health", "健康"),
    "marital_status": ("marital status", "婚姻"),
    "family": ("family", "家人"),
    "pet": ("pets", "宠物"),
    "budget": ("budget", "预算"),
    "risk_tolerance": ("risk tolerance", "风险偏好"),
    "education": ("education", "学历"),
    "dislikes": ("dislikes", "不喜欢"),
    "goal": ("goals", "目标"),
    "owns": ("owns", "拥有"),
    "likes": ("likes", "喜欢"),
    "habit": ("habits", "习惯"),
    "skill": ("skills", "擅长"),
    ASKED_TO_REMEMBER: ("asked you to remember", "让你记住"),
    NOTE: ("notes", "备注"),
}
"""In the order of the profile's lines, which is also that of their claim on its room."""
_PLACES = {predicate: place for place, predicate in enumerate(_HEADINGS)}


def heading(predicate: str, language: Language) -> str:
    if known := _HEADINGS.get(predicate):
        return known[language == "zh"]
    if language == "zh" and predicate.startswith(FAVORITE):
        return chinese_names.favorite(predicate)
    return predicate.replace("_", " ")


def sort_order(predicate: str) -> int:
    """A tenant added its own predicates because they matter to it, so they come before tastes."""
    return _PLACES.get(predicate, _PLACES["likes" if predicate.startswith(FAVORITE) else "education"])
