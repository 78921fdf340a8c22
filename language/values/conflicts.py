"""Whether two diets, reply styles or budgets can both hold. Values that say nothing of the same matter can."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from language.phrases import whole
from language.text import fold, to_simplified
from language.values import stances
from language.values.purposes import BUDGET, amount_and_purpose

_READ = 1000  # characters of a value


class _Stance(NamedTuple):
    matter: str
    side: str
    wanted: bool = True
    piece: str = ""
    """The part of a reply that it is about, if not the whole."""


class _Cues:
    def __init__(self, cues: Mapping[tuple[str, str], str]) -> None:
        self._meanings = list(cues)
        self._pattern = _words("|".join(f"({words})" for words in cues.values()))

    def find(self, text: str) -> Iterator[tuple[re.Match[str], str, str]]:
        for match in self._pattern.finditer(text):
            yield match, *self._meanings[(match.lastindex or 1) - 1]


def _words(options: str) -> re.Pattern[str]:
    return re.compile(whole(options))


def _cues(table: stances.Cues) -> _Cues:
    return _Cues({(matter, side): words for matter, sides in table.items() for side, words in sides.items()})


_CUES = {"diet": _cues(stances.DIET), "reply_style": _cues(stances.REPLY_STYLE)}
MAY_CONFLICT = frozenset(_CUES)
_PIECES = _cues({"piece": stances.PIECES})
_CAP, _UNRESTRICTED = _words(stances.CAP), re.compile(stances.UNRESTRICTED)
_CLAUSE_END = re.compile(r"[;.!?。]\s*|,(?![^,;.]*\bor\b)\s*|\s(?:but|then)\s|但是?|而是|并且|而且")
_NEGATION = _words(
    r"(?:(?:do|does|ca|wo|should)n'?t|not|never)(?! (?:forget|hesitate|mind|only|just))|no longer|no|non|cannot|without"
    r"|avoid(?:ing|s)?|stop|quit|skip|drop|omit|lose|ditch|cut|less|fewer|low|zero|hate|dislike|instead of|rather than"
    r"|over|leave out|free of|[不别]要?(?![忘管论仅])(?<![特分区级类]别)|(?<![至多])少|勿|避免|无(?!论)|没|禁止"
    "|去掉|省略|讨厌|拒绝|戒|忌|低"
)
_NEGATION_AFTER = re.compile(
    r"[- ]?(?:free|less|intolerant|off)\b|不耐|[就也都请]?(?:尽量)?(?:不要|不用|别|少|免)[用加发吃]?(?:了|一?[点些])?$"
)
_ALL_FREE = re.compile(r"-?(?:(?:,? and |,? or |, |/)\w+-?)+[- ]free\b")  # "gluten and dairy free"
_NEW_ORDER = _words(r"(?<!or )(?:use|keep|be|answer|reply|respond|write|give|add|just|only|eats?)|(?<!或)[用要只改吃]")
_JOINT = re.compile(
    r"[,;]? (?:and|but|plus) (?:also )?|[,;] | (?=(?:in|with|without|using) )|[，、；](?:并且|而且|也|还)?|并且|而且"
    r"|(?<=[文语語])(?=[简簡详詳])",
    re.IGNORECASE,
)
_CONDITION = _words("when(?:ever)?|if|unless|except|for|如果|除非|时候?")
_BEFORE_A_NOUN = re.compile(
    r" (?!(?:and|or|only|please|answers?|repl(?:y|ies)|responses?|language|from|unless|when(?:ever)?|if|for|at"
    r"|all|always|with(?:out)?|using|instead|rather|even|too|as|by|in|to|not|no|any ?more|now|again"
    r"|going|first|every)\b)[a-z]"
)
_EATING = _words("eat(?:s|ing)?|ha(?:ve|s|ving)|drinks?|includ(?:es?|ing)|plus|with|again|back on|[吃喝]")
_LISTED = re.compile(r"[\s,]*(?:and|和|与|、)?\s*")


def conflict(predicate: str, one: str, other: str) -> bool:
    """Short and long conflict, as do vegan and vegetarian. A value that speaks to two matters conflicts on either."""
    (we_eat_all, ours), (they_eat_all, theirs) = position(predicate, one), position(predicate, other)
    if we_eat_all != they_eat_all:
        return True
    if any(each._replace(wanted=not each.wanted) in theirs - ours for each in ours - theirs):
        return True
    our_sides, their_sides = _sides(ours), _sides(theirs)
    return any(our_sides[matter] != their_sides[matter] for matter in our_sides.keys() & their_sides.keys())


@lru_cache(maxsize=2048)  # a slot's values are compared in pairs
def position(predicate: str, value: str) -> tuple[bool, frozenset[_Stance]]:
    """All that decides what a value conflicts with: whether it is a diet of everything, and the sides that it takes."""
    eats_all = predicate == "diet" and _UNRESTRICTED.search(_plain(value)) is not None
    return eats_all, _with_implied(_stances(predicate, value))


def takes_back(predicate: str, retracted: str, held: str) -> bool:
    """Whether a retraction means the held value, in whatever words. To retract a food is to stop doing without it."""
    named, (_, holding) = _stances(predicate, retracted), position(predicate, held)
    if predicate == "diet" and re.search(stances.MEATLESS, _plain(retracted)):
        named |= {_Stance("meat", "")}
    return any((each._replace(wanted=False) if each.matter in stances.FOODS else each) in holding for each in named)


def keywords_in(predicate: str, text: str) -> list[str]:
    """The words of the text that name a diet, a food or a style, as they were typed."""
    plain = to_simplified(text.lower())
    if predicate not in _CUES or len(plain) != len(text):
        return []
    return list(dict.fromkeys(text[slice(*match.span())] for match, _, _ in _CUES[predicate].find(plain[:_READ])))


def parts_of(predicate: str, value: str) -> list[str]:
    """ "Short answers in Spanish" as "Short answers" and "in Spanish": cut wherever both parts keep their meaning."""
    if len(value) > _READ or _CONDITION.search(_plain(value)):
        return [value]
    for joint in _JOINT.finditer(value):
        head, tail = value[: joint.start()], value[joint.end() :]
        ours, theirs = _stances(predicate, head), _stances(predicate, tail)
        keeps_meaning = ours | theirs == _stances(predicate, value) and not conflict(predicate, head, tail)
        if ours and theirs and keeps_meaning and not {each.matter for each in ours} & {each.matter for each in theirs}:
            return [head, *parts_of(predicate, tail)]
    return [value]


def _sides(taken: frozenset[_Stance]) -> dict[tuple[str, str], set[str]]:
    sides: dict[tuple[str, str], set[str]] = {}
    for stance in taken:
        if stance.wanted:
            sides.setdefault((stance.piece, stance.matter), set()).add(stance.side)
    return sides


def _plain(value: str) -> str:
    return fold(value[:_READ]).replace("_", " ")


def _with_implied(named: frozenset[_Stance]) -> frozenset[_Stance]:
    """What is said outright prevails: "vegetarian, but I eat fish"."""
    matters = {stance.matter for stance in named}
    if _Stance("meat", "", wanted=False) in named:
        named |= {_Stance(food, "", wanted=False) for food in stances.MEATS if food not in matters}
    return named | {
        _Stance(food, "", wanted)
        for stance in named
        for wanted, foods in ((False, stances.LEFT_OUT), (True, stances.TAKEN_IN))
        for food in foods.get((stance.matter, stance.side), ())
        if stance.wanted and food not in matters
    }


@lru_cache(maxsize=256)
def _stances(predicate: str, value: str) -> frozenset[_Stance]:
    if predicate == BUDGET and (found := amount_and_purpose(_plain(value))):
        return frozenset([_Stance(matter=found[1], side=found[0])])
    if predicate not in _CUES:
        return frozenset()
    return frozenset(each for clause in _CLAUSE_END.split(_plain(value)) for each in _in_clause(predicate, clause))


def _in_clause(predicate: str, clause: str) -> Iterator[_Stance]:
    piece = next((name for _, _, name in _PIECES.find(clause)), "")
    found = list(_CUES[predicate].find(clause))
    wanted, read = True, 0
    for match, matter, side in found:
        lead, read = clause[read : match.start()], match.end()
        if negations := len(_NEGATION.findall(lead.rpartition(" and ")[2])):
            wanted = negations % 2 == 0  # "never answer without sources"
        elif _NEW_ORDER.search(lead) or (lead and _LISTED.fullmatch(lead) and side and matter != "layout"):
            wanted = True  # "no emoji and bullets" refuses both; "no emoji and short" does not
        refused_after = _NEGATION_AFTER.match(clause, read)
        if refused_after:
            read = refused_after.end()
        elif matter in stances.FOODS:
            refused_after = _ALL_FREE.match(clause, read)
        if matter == piece and len(found) > 1:
            continue
        if matter == "language" and match[0].isascii() and _BEFORE_A_NOUN.match(clause, match.end()):
            continue  # "correct my French mistakes"
        if matter in stances.FOODS and wanted and not (refused_after or match[0] == clause or _EATING.search(clause)):
            continue  # "oat milk only" is no return to dairy
        yield _Stance(matter, side, wanted != bool(refused_after), "" if matter == piece else piece)
        if wanted and _CAP.fullmatch(match[0]) and (number := re.search(r"\d+", match[0])):
            yield _Stance("cap", number[0], piece=piece)
