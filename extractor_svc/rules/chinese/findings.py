"""Turns what a clause states into facts, by its negation, time and certainty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from extractor_svc.rules.chinese import grammar
from extractor_svc.rules.chinese.clauses import Clause
from extractor_svc.rules.chinese.grammar import Mood
from extractor_svc.rules.chinese.patterns import UNNAMED
from extractor_svc.rules.chinese.statements import Statement
from extractor_svc.rules.chinese.subjects import Person
from extractor_svc.rules.chinese.templates import Capture

Span = tuple[int, int]

_HEDGED_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Finding:
    """A proposal whose words are still spans of the message."""

    person: Person
    predicate: str
    value: Span
    quote: Span
    confidence: float = 0.9
    retracts: bool = False
    lasting: bool = True
    claimed: bool = True


def findings_of(
    statement: Statement, clause: Clause, person: Person, mood: Mood, echoed: Sequence[Span] = ()
) -> list[Finding]:
    """`echoed` are the values that the clause before gave, for a pattern that leaves its own out."""
    pattern = statement.pattern
    if pattern.echoes:
        repeated = [Capture(pattern.echoes, start - clause.start, end - clause.start) for start, end in echoed]
        statement = replace(statement, captures=repeated)
    captures = [capture for capture in _polarised(statement, clause.text, mood) if capture.predicate != UNNAMED]
    doubted = Mood.HEDGED in mood or (
        clause.text[statement.end :].endswith("吧") and pattern.subject != "inside" and pattern.confidence >= 0.9
    )
    claimed = clause.claimed and Mood.UNCLAIMED not in mood and not grammar.asks(clause.text, clause.mark)
    return [
        Finding(
            person,
            capture.predicate,
            (clause.start + capture.start, clause.start + capture.end),
            _quote(capture, captures, clause),
            _HEDGED_CONFIDENCE if doubted and capture.predicate != "budget" else pattern.confidence,
            capture.retracts,
            _lasts(statement, capture, clause.text, mood),
            claimed,
        )
        for capture in captures
    ]


def _polarised(statement: Statement, text: str, mood: Mood) -> list[Capture]:
    pattern, captures = statement.pattern, list(statement.captures)
    if pattern.whole:
        captures.append(Capture(pattern.whole, statement.opening.end, statement.end))
    if pattern.ends:
        captures.append(Capture(pattern.ends, 0, 0, retracts=True))
    if not captures:
        return []
    ceased = Mood.CEASED in mood or text[statement.end :].startswith(("了", "啦"))
    if not mood & (Mood.NEGATED | Mood.CEASED):
        if pattern.negated == "ends":
            return [capture for capture in captures if not capture.retracts]
        return captures
    match pattern.negated:
        case "nothing":
            return []
        case "dislikes" if ceased:
            ended = ("likes", "habit") if captures[0].predicate == UNNAMED else ("likes",)
            return [replace(capture, predicate=name, retracts=True) for capture in captures for name in ended]
        case "dislikes":
            # 没吃早饭 is about one morning.
            return [] if "没" in text[: statement.opening.end] else [replace(c, predicate="dislikes") for c in captures]
        case "ends" if ceased and captures[0].predicate == "diet":
            # 不吃素了 ends a diet that was told in other words, such as 素食主义者.
            return [Capture("diet", 0, 0, retracts=True)]
    # 不在青禾做销售了 denies the pair; 不是青禾的销售 may deny either, and neither is kept.
    return [
        replace(capture, retracts=True) for capture in captures if not capture.retracts or pattern.negated == "ends"
    ]


def _lasts(statement: Statement, capture: Capture, text: str, mood: Mood) -> bool:
    pattern = statement.pattern
    if not pattern.lasting or (
        Mood.FORMER in mood and Mood.PRESENT not in mood and not _still_holds(capture, pattern.change)
    ):
        return False
    if pattern.forward:
        return not mood & (Mood.PASSING | Mood.DATED)
    if Mood.FUTURE in mood:
        return capture.retracts and not pattern.change
    if pattern.change:
        done = "了" in text or "啦" in text or Mood.DATED in mood or any(word in text for word in ("刚", "已", "年"))
        return done or not (pattern.needs_le or Mood.PASSING in mood)
    if capture.predicate in ("birthday", "hometown", "budget"):
        return Mood.PASSING not in mood or capture.predicate != "budget"
    if Mood.DATED in mood and Mood.PRESENT not in mood and "开始" not in text and "就" not in text:
        return False
    return Mood.PASSING not in mood and not (Mood.RECENT in mood and capture.predicate in ("city", "health"))


def _still_holds(capture: Capture, change: bool) -> bool:
    """A degree once earned is kept."""
    return change and capture.predicate == "education"


def _quote(capture: Capture, captures: list[Capture], clause: Clause) -> Span:
    """The clause, short of the other values in it."""
    others = [other for other in captures if 0 <= other.start < other.end]
    start = capture.start if any(other.end <= capture.start for other in others) else 0
    end = capture.end if capture.end and any(other.start >= capture.end for other in others) else len(clause.text)
    return clause.start + start, clause.start + end
