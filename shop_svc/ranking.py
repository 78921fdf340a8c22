"""From the matches of a round's keywords to its list of products, and a score for that list."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from shop_svc.asking import Ask
from shop_svc.bans import first_to_bar
from shop_svc.keyword import Fit, Found, Keyword
from shop_svc.terms import stem_of, terms_of, tokens
from shop_svc.understanding.plan import Plan
from tiermem.v1.shop_service_pb2 import Product

_FOR_A_TASTE, _FOR_LIKENESS, _FOR_LIKENESS_ELSEWHERE = 0.15, 0.8, 0.3
_FOR_A_LABEL, _FOR_THE_CHEAPEST = 0.1, 0.3
# What a product loses for each one before it of the same keyword or category, and for repeating a title.
_SAME_KEYWORD, _SAME_LIKE, _SAME_CATEGORY, _SAME_TITLE = 0.12, 0.06, 0.03, 0.12
_TWINS = 0.7


@dataclass(frozen=True)
class Pick:
    product: Product
    keyword: Keyword
    relevance: float
    """From 0 to 1: how well it answers the request, whoever asks."""
    appeal: float = 0.0
    """What memory adds to that."""
    tier: int = 0
    """No appeal or variety lifts a product over one of a higher tier."""
    memory_ids: frozenset[str] = frozenset()
    terms: frozenset[str] = frozenset()
    is_labelled: bool = False
    """It says that it is free of all that the request rules out."""


@dataclass(frozen=True)
class Round:
    tried: tuple[Keyword, ...]
    keywords: tuple[Keyword, ...]
    """Those of them that match anything in the catalogue."""
    picks: tuple[Pick, ...]
    barred: bool
    """Something was excluded."""
    relevance: float
    variety: float
    score: float


def judge(plan: Plan, found: Mapping[Keyword, Sequence[Found]], limit: int) -> Round:
    allowed = {
        keyword: [each for each in matches if not first_to_bar(plan.bans, each.product, each.fit.in_title)]
        for keyword, matches in found.items()
    }
    best: dict[str, Pick] = {}
    for pick in sorted(_candidates(plan, allowed), key=lambda each: (each.tier, each.relevance)):
        best[pick.product.id] = pick
    picks = _varied(_with_the_one_bought(plan, best), limit, plan.is_broad)
    relevance, variety = fmean([pick.relevance for pick in picks] or [0]), _variety(picks)
    return Round(
        tried=tuple(found),
        keywords=tuple(keyword for keyword, matches in found.items() if matches),
        picks=tuple(picks),
        barred=any(len(allowed[keyword]) < len(matches) for keyword, matches in found.items()),
        relevance=relevance,
        variety=variety,
        score=relevance * (0.7 + 0.2 * len(picks) / limit + 0.1 * variety),
    )


def best_of(rounds: Sequence[Round]) -> Round:
    """Of two as good, the earlier."""
    return max(rounds, key=lambda each: each.score)


def _relevance(fit: Fit) -> float:
    shelved = fit.on_shelf or fit.in_department
    return 0.48 + 0.15 * fit.in_order + 0.12 * fit.in_title + 0.17 * shelved + 0.08 * fit.heads_title


def _candidates(plan: Plan, found: Mapping[Keyword, Sequence[Found]]) -> Iterator[Pick]:
    tastes = [(terms, taste.memory_id) for taste in plan.tastes if (terms := terms_of(taste.text))]
    bought = terms_of(plan.bought.title) if plan.bought else frozenset()
    asked_bans, thrift = plan.asked_bans, _thrift(found) if plan.ask.wants_cheap else {}
    for keyword, matches in found.items():
        sure = [each for each in matches if each.fit.sure and not _has_other_form(keyword, each.product.title)]
        for each in sure or matches:
            product, terms = each.product, terms_of(each.product.title)
            said = terms | terms_of(product.category)
            met = [(_share(wanted, said, product.title), memory_id) for wanted, memory_id in tastes]
            appeal = _FOR_A_TASTE * min(sum(share for share, _ in met), 1.5)
            memory_ids = {keyword.memory_id, *(memory_id for share, memory_id in met if share)}
            if plan.bought:
                same_shelf = product.category == plan.bought.category
                alike = (2 * _overlap(bought, terms) + same_shelf) / 3
                appeal += alike * (_FOR_LIKENESS if plan.ask.again else _FOR_LIKENESS_ELSEWHERE)
                memory_ids |= {plan.bought.hit.id} if plan.ask.again or same_shelf else set()
            relevance = keyword.weight * (1.0 if keyword.category else _relevance(each.fit)) * (1.0 if sure else 0.6)
            is_exact = each.fit.in_order and keyword.weight == 1 and not plan.is_broad
            is_labelled = bool(asked_bans) and all(ban.is_ruled_out_by(product) for ban in asked_bans)
            # A vegan salad dressing does not come before every salad.
            is_the_thing = each.fit.on_shelf or each.fit.in_department or each.fit.heads_title
            tier = 4 * (keyword.origin == "typed") + 2 * is_exact + (is_labelled and is_the_thing)
            appeal += _FOR_A_LABEL * is_labelled + _FOR_THE_CHEAPEST * thrift.get(product.id, 0.0)
            yield Pick(product, keyword, relevance, appeal, tier, frozenset(memory_ids - {""}), terms, is_labelled)


def _thrift(found: Mapping[Keyword, Sequence[Found]]) -> dict[str, float]:
    """From 1 for the cheapest product down towards 0."""
    prices = {
        each.product.id: each.product.price
        for some in found.values()
        for each in some
        if each.product.HasField("price")
    }
    return {id_: 1 - place / len(prices) for place, id_ in enumerate(sorted(prices, key=prices.__getitem__))}


def _has_other_form(keyword: Keyword, title: str) -> bool:
    """The word "breaded" has the stem of "bread", and names none."""
    thing = keyword.up_to_head[-1] if keyword.words else ""
    forms = {_ending(word) for word in tokens(title) if stem_of(word) == stem_of(thing)}
    return bool(forms) and _ending(thing) not in forms


def _ending(word: str) -> str:
    return next((ending for ending in ("ed", "ing") if word.removesuffix("s").endswith(ending)), "")


def _share(wanted: frozenset[str], said: frozenset[str], title: str) -> float:
    """All of a taste's words count for much more than half of them. One Han character is no term of a title."""
    share = sum(term in said or (len(term) == 1 and not term.isascii() and term in title) for term in wanted) / len(
        wanted
    )
    return share**2 if share > 0.5 else 0.0


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / math.sqrt(len(one) * len(other) or 1)


def _with_the_one_bought(plan: Plan, picks: Mapping[str, Pick]) -> list[Pick]:
    """It comes first, unless the request wants it otherwise, as "in red" does."""
    product = plan.bought.product if plan.bought and plan.ask.again else None
    if not (plan.bought and product and picks) or first_to_bar(plan.bans, product, True):
        return list(picks.values())
    by_shelf = [pick for pick in picks.values() if pick.keyword.category and _is_affordable(product, plan.ask)]
    if not (model := picks.get(product.id) or next(iter(by_shelf), None)):
        return list(picks.values())
    first = replace(model, product=product, tier=8, terms=terms_of(product.title))
    return [first, *(pick for pick in picks.values() if pick.product.id != product.id)]


def _is_affordable(product: Product, ask: Ask) -> bool:
    if not product.HasField("price"):
        return ask.min_price is ask.max_price is None
    return (ask.min_price or 0) <= product.price <= (math.inf if ask.max_price is None else ask.max_price)


def _varied(picks: Sequence[Pick], limit: int, is_broad: bool) -> list[Pick]:
    """Takes the best in turn, counting against each how like it is to those already taken."""
    left = sorted(picks, key=lambda pick: (-pick.relevance - pick.appeal, len(pick.product.title), pick.product.id))
    chosen, keywords, categories = list[Pick](), Counter[Keyword](), Counter[str]()
    likeness = dict.fromkeys((pick.product.id for pick in left), 0.0)

    def worth(pick: Pick) -> tuple[int, float]:
        alike = likeness[pick.product.id]
        loss = _SAME_TITLE * (alike if alike >= _TWINS else alike / 3)
        if is_broad or pick.keyword.origin == "part":
            each = _SAME_LIKE if pick.keyword.origin == "memory" else _SAME_KEYWORD
            loss += each * keywords[pick.keyword] + _SAME_CATEGORY * categories[pick.product.category]
        return pick.tier, pick.relevance + pick.appeal - loss

    while left and len(chosen) < limit:
        chosen.append(taken := left.pop(max(range(len(left)), key=lambda at: worth(left[at]))))
        keywords[taken.keyword] += 1
        categories[taken.product.category] += 1
        for pick in left:
            likeness[pick.product.id] = max(likeness[pick.product.id], _overlap(pick.terms, taken.terms))
    return chosen


def _variety(picks: Sequence[Pick]) -> float:
    """How unlike each title is to the one before it."""
    return fmean([1 - _overlap(one.terms, other.terms) for one, other in pairwise(picks)] or [0])
