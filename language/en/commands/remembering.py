"""Tells an English order to remember from reminiscing, a reminder or a pep talk."""

import re

from language.commands.command import Command
from language.commands.message import REACH, Message
from language.en.commands import grammar
from language.en.commands.orders import Order, extent
from language.phrases import any_of

_TO_MEMORY = re.compile(rf" (?:to|in|into) {grammar.YOUR_MEMORY}\b(?<!the memory)")
_THIS_ABOUT_ME = re.compile(r" this: (?:i|my|our)\b")
_THAT = re.compile(r"[\s,]*(?:(?:the fact )?that\b,? (?=\S))?")
_INFINITIVE = re.compile(r"to |(?=not to )")
_STANDING = re.compile(
    any_of(r"""
        always, never, call me, address me, (?:reply|respond|answer|speak|write|talk)(?: to me)? in
        keep (?:your )?(?:answers|replies), use (?:metric|imperial|celsius|british|american)
        .*\b(?:from now on|in (?:the )?future|going forward|(?:whenever|every time|when) you)
    """)
    + r"\b"
)
_YOU_MUST = re.compile("you (?:should|must) ")
_REMINISCES = re.compile(
    any_of("""
        the (?:time|day|night|days) (?:i|we|you|when|that), (?:one )?(?:time|day|night) (?:i|we|you|when|at|in)
        i (?:told you|was telling you|asked you|mentioned) about, (?:i'm|we're|i am) (?:always )?here (?:for|to|if)
    """)
    + r"\b"
)
_QUESTION_WORD = re.compile(r"(?:when|how|what|where|who|why|whether|if)\b")
_THE_THING_DOES = re.compile(r"the \w+ \w+[^s\W]s (?:in|on|at|when|every) ")
_HAS_DETAIL = re.compile(r"[\d:\[]")
_MINE = re.compile(r"\b(?:i|my|our)\b")
_SHARED = re.compile(r"\b(?:we|you|your)\b")


def remember(message: Message, order: Order) -> Command | None:
    text, at = message.plain, order.after
    if not (found := extent(message, order, at, grammar.NEXT_REQUEST)):
        return None
    stop, end = found
    if order.verb == "store" and not _THIS_ABOUT_ME.match(text, at):
        if not (place := _TO_MEMORY.search(text, at, min(stop, at + REACH))):
            return None
        if place.end() < stop and (place.start() == at or grammar.JUST_SAID.fullmatch(text, at + 1, place.start())):
            at = place.end()  # "Save this to memory: …"
        else:
            stop = place.start()

    if _points_back(text[at : min(stop, at + REACH)].strip(" ,"), order):
        return message.command("remember", (at, at), order.start, end)
    introduced = grammar.INTRODUCES.match(text, at, stop)
    if introduced and introduced.end() < stop and introduced[0].strip() not in ("-", "—", "–"):
        is_footnote = (
            order.words == "note" and text[at] == ":" and not grammar.FIRST_PERSON.match(text, introduced.end())
        )
        return None if is_footnote else message.command("remember", (introduced.end(), stop), order.start, end)

    link = introduced or _THAT.match(text, at, stop)
    at = link.end() if link else at
    if infinitive := _INFINITIVE.match(text, at):
        at = infinitive.end()
        is_standing = (
            _STANDING.match(text[at : min(end, at + REACH)].removeprefix("not to ")) or "always" in order.words
        )
        is_kept = bool(is_standing) and order.verb != "note"
    else:
        is_kept = _is_worth_keeping(text[at : min(stop, at + REACH)], order, link[0] if link else "")
    return message.command("remember", (at, stop), order.start, end) if is_kept else None


def _points_back(words: str, order: Order) -> bool:
    if grammar.JUST_SAID.fullmatch(words):
        # "Can you remember what I said?" asks.
        return not (order.asks and words.startswith(("what", "the", "my")))
    return order.polite if words == "it" else not words and order.words.endswith(("that in mind", "this in mind"))


def _is_worth_keeping(words: str, order: Order, link: str) -> bool:
    """`link` is what stands between the verb and the words."""
    after_that = "that" in link
    if " " not in words or _REMINISCES.match(words):
        return False
    if _QUESTION_WORD.match(words):
        return bool(_MINE.search(words)) and (after_that or ":" in words)
    clause = grammar.BEGINS_CLAUSE if after_that else _THE_THING_DOES
    is_statement = bool(grammar.STATEMENT.match(words) or clause.match(words))
    if words.startswith(("my ", "our ")) and not (after_that or is_statement or _HAS_DETAIL.search(words)):
        # "Remember my nut allergy" names a fact. "Can you remember my name?" and "Don't forget my coat" don't.
        return order.verb != "dont_forget" and not order.asks and words.startswith("my ")
    if grammar.FIRST_PERSON.match(words) or order.verb == "store":
        return True
    if duty := _YOU_MUST.match(words):
        return bool(_STANDING.match(words, duty.end()))
    if words.startswith("you"):
        return False
    if order.runs_on or (order.verb == "note" and not order.polite) or link.strip() in (",", "-", "—", "–"):
        # Most often a maxim, or a remark on the task.
        return is_statement and bool(_MINE.search(words) or _HAS_DETAIL.search(words)) and not _SHARED.search(words)
    return is_statement if after_that else (is_statement or ":" in words) and not _SHARED.search(words)
