"""The one sentence that says why these products, and which memory was used."""

from collections.abc import Iterable, Iterator, Mapping

from language.text import Language
from shop_svc.memories import Memories
from shop_svc.ranking import Round
from shop_svc.terms import levels_of
from shop_svc.understanding.plan import Plan

_MOST_NAMED = 4
_LONGEST_QUOTE = 60
_WORDS: Mapping[str, Mapping[Language, str]] = {
    "empty": {"en": "The catalogue is empty", "zh": "商品目录还是空的"},
    "vague": {"en": "Say what you are looking for", "zh": "请告诉我您想找什么"},
    "none": {"en": "Nothing in the catalogue matches {thing}", "zh": "没有找到符合{thing}的商品"},
    "no idea": {"en": "Nothing in the catalogue suits that", "zh": "没有找到合适的商品"},
    "found": {"en": "These match {thing}", "zh": "为您找到了{thing}"},
    "near": {"en": "Nothing matches {thing}, so these match {kinds}", "zh": "没有完全符合{thing}的商品，这些是{kinds}"},
    "any": {"en": "These may suit you", "zh": "为您挑选了这些商品"},
    "ideas": {"en": "These are a choice of {kinds}", "zh": "为您挑选了{kinds}"},
    "again": {"en": "Here is {title}, which you bought, and others like it", "zh": "这是您买过的{title}和类似的商品"},
    "the same": {"en": "Here is {title}, which you bought", "zh": "这是您买过的{title}"},
    "alike": {"en": "These are like {title}, which you bought", "zh": "这些和您买过的{title}类似"},
    "unbought": {"en": "as I found no such purchase", "zh": "但没有查到这样的购买记录"},
    "from": {"en": "from {price}", "zh": "价格不低于{price}"},
    "up to": {"en": "up to {price}", "zh": "价格不超过{price}"},
    "request": {"en": "without {terms}", "zh": "已排除{terms}"},
    "allergy": {"en": "without {terms} because of an allergy", "zh": "因为过敏排除了{terms}"},
    "dislike": {"en": "without {terms} because of a dislike", "zh": "因为不喜欢排除了{terms}"},
    "diet": {"en": "without {terms} because of a diet", "zh": "按饮食习惯排除了{terms}"},
    "asked diet": {"en": "for a {terms} diet", "zh": "按{terms}的要求筛选"},
    "unlabelled": {"en": "though not all are labelled so", "zh": "但并非都有这样的标注"},
    "typo": {"en": "taking {texts} for a typo", "zh": "已把{texts}当作错别字"},
    "typos": {"en": "taking {texts} for typos", "zh": "已把{texts}当作错别字"},
    "memory": {"en": "going by the memory {texts}", "zh": "参考了记忆{texts}"},
    "waived": {"en": "but mind the allergy to {terms}", "zh": "但请注意对{terms}过敏"},
    "late": {"en": "though memory could not be reached", "zh": "不过这次没能读取记忆"},
}


def sentence(
    plan: Plan, best: Round, memories: Memories, language: Language, *, is_stocked: bool, memory_is_late: bool
) -> str:
    parts = [_opening(plan, best) if is_stocked else ("empty", {})]
    if parts[0][0] not in ("empty", "vague"):
        parts += _reasons(plan, best, memories)
    parts += [("late", {})] if memory_is_late else []
    clauses = [
        _WORDS[key][language].format_map({name: _listed(value, language, name) for name, value in values.items()})
        for key, values in parts
    ]
    return ", ".join(clauses) + "." if language == "en" else "，".join(clauses) + "。"


_Part = tuple[str, Mapping[str, Iterable[str]]]


def _opening(plan: Plan, best: Round) -> _Part:
    thing, kinds = (
        [plan.ask.thing],
        [(levels_of(pick.keyword.category) or [pick.keyword.text])[-1] for pick in best.picks],
    )
    if not best.picks:
        return ("none", {"thing": thing}) if plan.ask.thing else ("no idea" if plan.keywords else "vague", {})
    if plan.ask.again and plan.bought:
        is_there = best.picks[0].product == plan.bought.product
        key = "alike" if not is_there else "again" if len(best.picks) > 1 else "the same"
        return key, {"title": [plan.bought.title]}
    if plan.ask.claims and not plan.ask.thing and not plan.ask.recipient:
        return "any", {}
    if plan.is_broad or plan.ask.described or not plan.ask.thing:
        return "ideas", {"kinds": kinds}
    if best.picks[0].keyword.origin == "part":
        return "ideas", {"kinds": kinds}
    if best.picks[0].keyword.origin == "loosened" or (best.picks[0].keyword.category and plan.by == "rules"):
        return "near", {"thing": thing, "kinds": kinds}
    return "found", {"thing": thing}


def _reasons(plan: Plan, best: Round, memories: Memories) -> Iterator[_Part]:
    if plan.typos:
        yield "typos" if len(plan.typos) > 1 else "typo", {"texts": plan.typos}
    if plan.ask.again and not plan.bought:
        yield "unbought", {}
    for key, price in (("from", plan.ask.min_price), ("up to", plan.ask.max_price)):
        if price is not None:
            yield key, {"price": [f"{price:,.2f}".removesuffix(".00")]}
    if diets := [ban.diet for ban in plan.bans if ban.diet]:
        yield "asked diet", {"terms": diets}
    for cause in ("request", "allergy", "dislike", "diet"):
        if terms := [ban.term for ban in plan.bans if ban.cause == cause and not ban.diet]:
            yield cause, {"terms": terms}
        if cause == "request" and plan.ask.claims and not all(pick.is_labelled for pick in best.picks):
            yield "unlabelled", {}
    used = {memory_id for pick in best.picks for memory_id in pick.memory_ids}
    if texts := [hit.text for hit in memories.hits if hit.id in used and not (plan.ask.again and not hit.predicate)]:
        yield "memory", {"texts": texts}
    if plan.waived:
        yield "waived", {"terms": [ban.term for ban in plan.waived]}


def _listed(items: Iterable[str], language: Language, name: str) -> str:
    texts = [" ".join(each.split()).rstrip(".。") for each in dict.fromkeys(items)]
    shown = [each if len(each) <= _LONGEST_QUOTE else f"{each[:_LONGEST_QUOTE]}…" for each in texts[:_MOST_NAMED]]
    if name in ("thing", "title", "texts"):
        shown = [f"“{each}”" for each in shown]
    if language == "zh":
        return "、".join(shown) + "等" * (len(texts) > _MOST_NAMED)
    *first, last = [*shown, "more"] if len(texts) > _MOST_NAMED else shown
    return f"{', '.join(first)} and {last}" if first else last
