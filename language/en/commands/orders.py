"""Finds the verbs of memory, and tells by the words before one whether it is an order to the assistant."""

import re
from typing import NamedTuple

from language.commands.message import BLANK, REACH, Message
from language.en.commands.grammar import COURTESY
from language.phrases import any_of

_DONT = any_of("""
    don'?t(?: ever| you)?, do not(?: ever)?, never, not, no longer, no need to, (?:don'?t|do not) (?:need|have) to
    shouldn't
""")
_VERBS = {
    "dont_forget": f"{_DONT} forget",
    "dont_remember": f"{_DONT} (?:remember|memori[sz]e|keep (?:a|any) (?:record|note)s? of)|stop remembering",
    "dont_store": f"{_DONT} (?:store|save|keep|record|retain)|stop (?:storing|saving|keeping)",
    "forget": "forget|unlearn|(?<=mind )forgetting",
    "remember": "remember|memori[sz]e|(?<=mind )remembering",
    "note": "(?:keep|bear) (?:this |that )?in mind|(?:make a|take) (?:mental )?note(?: of)?|note(?: down)?"
    "|write(?= \\w+ down:)",
    "delete": "delete|erase|wipe|purge",
    "remove": "remove|clear|drop|scrub|strike|take|get rid of",
    "store": "save|store|add|commit|put|keep",
}
VERB = re.compile(
    r"(?<![a-z0-9_])(?:" + "|".join(f"(?P<{name}>{verbs})" for name, verbs in _VERBS.items()) + r")\b(?!')"
)
_OPPOSITES = {"remember": "dont_remember", "forget": "dont_forget", "store": "dont_store"}

_OPENERS = any_of(r"""
    ok, okay, oh, ah, hey, hi, hmm+, um, oops, well, so, and, but, also, now, then, just, actually, wait, no, yes, yeah
    sorry, thanks, alright, anyway, btw, by the way, one more thing, on second thoughts?, you know what, always, do
    from now on, going forward, for the future, for future reference, important, assistant, simply, completely
    permanently, go ahead and, make sure (?:to|you), be sure to, you can, you may, you should, you must, you need to
    if you can, if possible, for privacy(?: reasons)?, first, second, finally, maybe, correction, update, never ?mind
    i changed my mind, (?:here's )?(?:something|one thing|a thing) to(?= $)
""")
_UNWANTED = "i (?:don'?t|do not|no longer) want you to"
_POLITE = any_of(f"""
    please, pls, plz, kindly, 请, (?:can|could) (?:you|u), (?:would|will) you (?:please|kindly), would you mind
    i (?:want|need|would like) you to, i'd like you to, i'd (?:rather|prefer(?: it)?(?: if| that)?) you, {_UNWANTED}
    i'm asking you to, is it possible (?:for you )?to, i'd appreciate it if you(?: could| would)?, do me a favou?r and
""")
_LEAD = re.compile(rf"(?:[\s,:*(-]|(?:{_POLITE}|{_OPENERS}|(?:would )?you(?= $))(?![a-z'])|请)*+")
_IS_POLITE = re.compile(_POLITE)
_IS_UNWANTED = re.compile(_UNWANTED)
_ASKS = re.compile(r"\b(?:(?:can|could|would|will) (?:you|u)|possible)\b")
_CLAUSE_BREAK = re.compile(r"[,;—–]|\s-+\s| (?=(?:so|and|but|please) )")
# Earlier in the sentence, these make the order a supposition or someone else's.
_REPORTS = any_of("""
    if, when, whenever, unless, once, until, in case, suppose, say, says, said, saying, tells?, told (?:me|him|her|us)
    asks?, asked, wrote, goes, was like, thought, think
""")
_NOT_SPOKEN_TO_US = re.compile(rf"(?<!\bi )\b{_REPORTS}\b|:")
_TRAILING = re.compile(rf"(?:[ ,]+{COURTESY}\b){{0,3}}[^\w{BLANK})\]%+#]{{0,12}}\Z")
_TAGS = ("ok", "okay", "will you", "would you", "please")


class Order(NamedTuple):
    verb: str
    """A key of `_VERBS`."""
    start: int
    after: int
    """Where the verb ends."""
    words: str
    """The verb, and what stands before it."""
    polite: bool
    asks: bool
    """It is put as a question: "Could you …?"."""
    runs_on: bool
    """It is bare and follows another clause, whose subject it may share: "I oversleep, forget my keys, …"."""


class Extent(NamedTuple):
    stop: int
    """Where the object's words stop."""
    end: int
    """Where the request does."""


def order_at(message: Message, verb: re.Match[str]) -> Order | None:
    """The verb as an order, if nothing but openers and politeness stand before it in its clause."""
    text = message.plain
    sentence = message.sentence_start(verb.start())
    reach = max(sentence, verb.start() - REACH // 3)
    starts = [sentence] * (reach == sentence) + [
        each.end() for each in _CLAUSE_BREAK.finditer(text, reach, verb.start())
    ]
    start = next((at for at in starts if _LEAD.fullmatch(text, at, verb.start())), None)
    if start is None or _NOT_SPOKEN_TO_US.search(text, max(sentence, start - REACH), start):
        return None

    lead = text[start : verb.start()].lstrip()
    name = verb.lastgroup or ""
    if _IS_UNWANTED.search(lead):
        name = _OPPOSITES.get(name, "")
    polite = bool(_IS_POLITE.search(lead)) or (lead.endswith("would you ") and text.startswith(" that ", verb.end()))
    runs_on = not polite and start > sentence and not lead.startswith("so ")
    has_own_subject = lead.endswith("you ") and not lead.endswith("sure you ") and " to " not in verb[0]
    shares_subject = runs_on and lead.startswith(("and", "but", "then")) and name == "forget"
    if not name or (not polite and (has_own_subject or shares_subject or verb[0].startswith(("not ", "no longer")))):
        return None
    return Order(name, start, verb.end(), lead + verb[0], polite, bool(_ASKS.search(lead)), runs_on)


def extent(message: Message, order: Order, at: int, next_clause: re.Pattern[str]) -> Extent | None:
    """The extent of an object that begins at `at`. None if the sentence is a question, and not a polite order."""
    text = message.plain
    stop, end = message.sentence_stop(at), message.sentence_end(at)
    if cut := next_clause.search(text, at, min(stop, at + REACH)):
        stop, end = cut.span()
    elif message.is_question(at) and not order.asks and not text.endswith(_TAGS, 0, stop):
        return None
    trailing = _TRAILING.search(text, max(at, stop - 60), stop)
    return Extent(trailing.start() if trailing else stop, end)
