"""What to search for next. No step touches the exclusions, or lets go of the thing asked for."""

from collections.abc import Iterator, Sequence

from language.text import has_han
from language.words import segment
from shop_svc.attributes import is_attribute, is_too_general
from shop_svc.keyword import Keyword
from shop_svc.knowledge import Knowledge
from shop_svc.ranking import Round, best_of
from shop_svc.understanding.plan import Plan

MOST_ROUNDS = 3
_GOOD_SCORE = 0.6
_MOST_NEW = 8
_SWAPPED, _ONE_WORD_LESS, _THING_ALONE = 0.95, 0.45, 0.35
_DENIALS = frozenset(["free", "non", "no", "less", "unsweetened", "decaf", "vegan", "vegetarian", "halal", "kosher"])


def is_done(rounds: Sequence[Round], limit: int) -> bool:
    return len(rounds) >= MOST_ROUNDS or (len(rounds[-1].picks) == limit and rounds[-1].score >= _GOOD_SCORE)


def next_keywords(plan: Plan, rounds: Sequence[Round], knowledge: Knowledge) -> tuple[Keyword, ...]:
    """None if there is nothing left to try. Words are dropped only while the list is empty, so it is never padded."""
    best, tried = best_of(rounds), {keyword for each in rounds for keyword in each.tried}
    named = [each for each in (*plan.keywords[:1], *plan.spare[:1]) if each.origin == "asked"]
    steps = [[each for keyword in named for each in _other_names(keyword, knowledge)]]
    if not best.picks:
        steps[0] += plan.spare
        asked = [] if plan.ask.described or best.barred else named[-1:]
        shorter = [each for keyword in asked for each in _without_a_word(keyword)]
        alone = [each for keyword in asked for each in _thing_alone(keyword)]
        steps += [shorter if len(rounds) < MOST_ROUNDS - 1 else [*shorter[: _MOST_NEW - 1], *alone], alone]
    for step in steps:
        if new := [each for each in dict.fromkeys(step) if each not in tried and each.text]:
            return (*(best.keywords if best.picks else ()), *new[:_MOST_NEW])
    return ()


def _other_names(keyword: Keyword, knowledge: Knowledge) -> Iterator[Keyword]:
    for text in knowledge.swaps(keyword.words):
        yield Keyword.of(text, _SWAPPED, "swapped")
    if (parts := [part for word in keyword.words for part in _parts(word)]) != list(keyword.words):
        yield Keyword.of(" ".join(parts), _SWAPPED, "swapped")


def _parts(word: str) -> list[str]:
    """A long Chinese word as the two that it is made of, which a title may have apart."""
    cuts = [(word[:at], word[at:]) for at in range(2, len(word) - 1)] if has_han(word) else []
    return next((list(cut) for cut in cuts if all(len(segment(part, guess=False)) == 1 for part in cut)), [word])


def _may_go(keyword: Keyword) -> list[int]:
    """Not the thing's own name, nor a phrase such as "gluten free", which is an exclusion in other words."""
    words, head = keyword.words, len(keyword.up_to_head) - 1
    kept = {head, *([head - 1] if is_too_general(words[head]) else [])}
    for at, word in enumerate(words):
        if word in _DENIALS or word.startswith(("无", "不", "非", "免")):
            kept |= (
                {at, at - 1} if word == "free" else {at, at + 1} if word in ("no", "non", "无", "不", "非") else {at}
            )
    return sorted(set(range(len(words))) - kept, key=lambda at: not is_attribute(words[at]))


def _less(keyword: Keyword, gone: Sequence[int], weight: float) -> Keyword:
    words = tuple(word for at, word in enumerate(keyword.words) if at not in gone)
    after_head = sum(at >= len(keyword.up_to_head) for at in gone)
    return Keyword(words, keyword.head + after_head, weight=weight, origin="loosened")


def _without_a_word(keyword: Keyword) -> Iterator[Keyword]:
    for at in _may_go(keyword):
        yield _less(keyword, [at], _ONE_WORD_LESS * (1.0 if is_attribute(keyword.words[at]) else 0.9))


def _thing_alone(keyword: Keyword) -> Iterator[Keyword]:
    if gone := _may_go(keyword):
        yield _less(keyword, gone, _THING_ALONE)
