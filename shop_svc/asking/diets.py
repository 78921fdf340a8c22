"""Takes diets, and phrases such as "gluten-free", out of a request. They rule products out, and are no keywords."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate

from language.text import has_han
from language.words import segment
from shop_svc.asking import grammar
from shop_svc.knowledge import Knowledge
from shop_svc.terms import tokens


@dataclass
class Taken:
    rest: str
    diets: list[str] = field(default_factory=list)
    own_diets: list[str] = field(default_factory=list)
    exclusions: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)


def take_diets(text: str, knowledge: Knowledge) -> Taken:
    taken = Taken(text)

    def take(match: re.Match[str]) -> str:
        diet = knowledge.diet_called(match["name"])
        ends = range(match.end("name"), match.end() + 1)
        if has_han(diet) and not (_starts_a_word(text, match.start("name")) and _word_edges(text).intersection(ends)):
            return match[0]  # 维生素食品 and 纯素色 only have a diet's characters
        if not match["not"]:
            (taken.own_diets if match["own"] else taken.diets).append(diet)
            taken.claims.append(diet)
        elif not (match["own"] or match["is"]):  # "non-vegetarian" rules something out, and "I'm not vegan" nothing
            taken.exclusions.append(diet)
        if has_han(diet):
            return _in_place_of(match).strip(" ")
        return grammar.GAP if match["own"] or match["is"] or match["for"] else _in_place_of(match)

    taken.rest = re.sub(" +", " ", grammar.diet_phrase(knowledge.diet_names).sub(take, text))
    return taken


def _in_place_of(match: re.Match[str]) -> str:
    """It ends a list of what is ruled out, as in "no nuts, vegan cake", and does not cut "my vegan sister" in two."""
    before = match.string[: match.start()]
    return grammar.GAP if grammar.OPENS_LIST.search(before) and not grammar.ENDS_IN_ARTICLE.search(before) else " "


@lru_cache(maxsize=8)
def _word_edges(text: str) -> frozenset[int]:
    return frozenset([0, *accumulate(map(len, segment(text, guess=False)))])


def _starts_a_word(text: str, at: int) -> bool:
    """The segmenter joins some verbs to what follows, as in 要素|食."""
    return at in _word_edges(text) or text[at - 1] in "吃喝要买有我非不"


def take_free_of(text: str, knowledge: Knowledge) -> Taken:
    taken = Taken(text)

    def take(match: re.Match[str]) -> str:
        left, names = _chinese(match, knowledge) if match["zh"] else _english(match, knowledge)
        taken.exclusions += map(knowledge.as_listed, names)
        taken.claims += (f"无{name}" if has_han(name) else f"{name} free" for name in names)
        return left if names else match[0]

    taken.rest = grammar.FREE_OF.sub(take, text)
    return taken


def _english(match: re.Match[str], knowledge: Knowledge) -> tuple[str, list[str]]:
    """What is left of it, and what it rules out. In "gluten and dairy free", the last word goes for both."""
    if word := match["less"] or match["non"]:
        return " ", [word] * bool(knowledge.group(word))
    before, left, names = match["en"], "", list[str]()
    while last := grammar.LAST_WORDS.search(before):
        both, word = last[0].rstrip("-"), last["word"]
        name = both if len(tokens(both)) > 1 and knowledge.is_excludable(both) else word
        earlier = before[: before.rindex(name)]
        if names:  # but the nuts of "allergic to nuts, gluten-free cake" belong to the allergy
            is_in_other_list = grammar.OPENS_LIST.search(earlier) and not grammar.FREE_OF_JOINT.search(earlier)
            counts = bool(knowledge.group(name)) and not is_in_other_list
        else:
            is_marked = match["joint"] == "-" and not grammar.NO_INGREDIENT.fullmatch(word)
            counts = is_marked or knowledge.is_excludable(name) or bool(knowledge.excludable_like(name))
        if not counts or grammar.ENDS_IN_DENIAL.search(earlier):
            break
        names, left = [name, *names], earlier
        if (before := grammar.FREE_OF_JOINT.sub("", left)) == left:
            break
    return left + (grammar.GAP if grammar.OPENS_LIST.search(left) else _in_place_of(match)), names


def _chinese(match: re.Match[str], knowledge: Knowledge) -> tuple[str, list[str]]:
    """无线 and 无花果 rule nothing out, so only a known thing counts."""
    name = knowledge.group_at_start(match["zh"])
    if not name or not _starts_a_word(match.string, match.start()):  # as 非 does not in 南非
        return "", []
    if grammar.ENDS_IN_DENIAL.search(match.string, 0, match.start()):
        return "", []
    return _in_place_of(match) + match["zh"].removeprefix(name), [name]
