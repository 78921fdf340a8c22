"""Requests in English. The lists are of lower-case phrases; see `phrases.any_of`."""

import re
from enum import Enum, auto
from typing import NamedTuple

from svc_kit.commands.command import Command
from svc_kit.commands.message import BLANK, REACH, Message
from svc_kit.commands.phrases import any_of

CUES = (
    *("forget", "remember", "memor", "delete", "erase", "remove", "wipe", "purge", "unlearn"),
    *("in mind", "note", "store", "storing", "save", "saving", "keep", "record", "retain"),
)

_DONT = any_of("""
    don'?t(?: ever| you)?, do not(?: ever)?, never, not, no longer, no need to, (?:don'?t|do not) (?:need|have) to
    shouldn't
""")
_VERBS = {
    "dont_forget": f"{_DONT} forget",
    "dont_remember": f"{_DONT} (?:remember|memori[sz]e)|stop remembering",
    "dont_store": f"{_DONT} (?:store|save|keep|record|retain)|stop (?:storing|saving|keeping)",
    "forget": "forget|unlearn",
    "delete": "delete|erase|remove|wipe|purge|clear|drop|scrub|strike|take|get rid of",
    "remember": "remember|memori[sz]e",
    "note": "(?:keep|bear) (?:this |that )?in mind|(?:make a|take) (?:mental )?note(?: of)?|note(?: down)?",
    "store": "save|store|add|commit|put|keep",
}
# "take note" must be tried before "take".
_VERB = re.compile(
    r"\b(?:" + "|".join(f"(?P<{name}>{_VERBS[name]})" for name in sorted(_VERBS, key="delete".__eq__)) + r")\b(?!')"
)

# Before the verb.
_OPENERS = any_of("""
    ok, okay, oh, ah, hey, hi, hmm+, um, oops, well, so, and, but, also, now, then, just, actually, wait, no, yes, yeah
    sorry, thanks, alright, anyway, btw, by the way, one more thing, on second thoughts?, you know what, always, do
    from now on, going forward, for the future, for future reference, important, assistant, simply, completely
    permanently, go ahead and, make sure (?:to|you), be sure to, you can, you may, you should, you must, you need to
    if you can, if possible, for privacy(?: reasons)?, p\\.?s, first, second, finally, maybe
""")
_POLITE = any_of("""
    please, pls, plz, kindly, (?:can|could|would) (?:you|u), will you please, i (?:want|need|would like) you to, i'd like you to
    i'd (?:rather|prefer(?: it)?(?: if| that)?) you, i'm asking you to, is it possible (?:for you )?to
    i'd appreciate it if you(?: could| would)?, do me a favou?r and
""")
_UNWANTED = "i (?:don'?t|do not|no longer) want you to"
_LEAD = re.compile(rf"(?:[\s,:*(-]|(?:{_POLITE}|{_UNWANTED}|{_OPENERS}|you(?= $))\b)*+")
_IS_POLITE = re.compile(rf"\b(?:{_POLITE}|{_UNWANTED})\b")
_IS_UNWANTED = re.compile(_UNWANTED)
_ASKS = re.compile(r"\b(?:(?:can|could|would|will) (?:you|u)|possible)\b")
_CLAUSE_BREAK = re.compile(r"[,;—–]|\s-+\s| (?=(?:so|and|but) |please )")
_REPORTS = any_of("""
    if, when, whenever, unless, once, until, in case, suppose, say, says, said, saying, tells?, told (?:me|him|her|us)
    asks?, asked, wrote, goes, was like, thought, think
""")
_NOT_SPOKEN_TO_US = re.compile(rf"(?<!\bi )\b{_REPORTS}\b|:")

# After the verb.
_COURTESY = any_of("""
    please, pls, thanks, thank you, for me, ok, okay, will you, would you, now, right now, too, as well, completely
    entirely, permanently, forever, for good, any ?more, for (?:later|next time|the future|future reference), altogether
    from now on, going forward, about me(?<=this about me), about me(?<=that about me)
""")
_TRAILING = re.compile(rf"(?:[ ,]+{_COURTESY}\b){{0,3}}[^\w{BLANK})\]%+#]{{0,12}}\Z")
_NEXT_REQUEST = any_of("forget, remember, delete, erase, don'?t forget, can you, could you, tell me, give me, show me")
_NEXT_CLAUSE = any_of("""
    i, i'm, i've, i'd, we, it, it's, that, that's, this, they, he, she, you, let's, just, what, what's, how, why, where
    give, tell, show, help, write, make, use, focus, recommend, suggest, find, can, could, because, since, but, so, then
    instead, my (?:\\w+ )?\\w+ is, the \\w+ is
""")
_REMEMBER_ENDS = re.compile(
    rf"(?:[,;]|,? (?=and|but|then))(?= ?(?:(?:and|but|then|also|please) ){{0,3}}{_NEXT_REQUEST}\b)"
)
_FORGET_ENDS = re.compile(
    rf"{_REMEMBER_ENDS.pattern}|;|[—–]| -+ |,(?= ?{_NEXT_CLAUSE}\b)|, (?=and {_NEXT_CLAUSE}\b)| (?=because |since i)"
    r"| (?=and (?:just|let's|then|give|tell|show|help|write|make|use|focus|recommend|suggest|find|start|answer)\b)"
)
_FOR_A_WHILE = re.compile(
    r"\b(?:"
    + any_of("""
        for now, for the moment, for the time being, for an? (?:moment|second|sec|minute|bit|while|day), for once
        for (?:today|tonight), for th(?:is|e next|e rest) \\w+, this time, this once, temporarily, pretend, imagine
        suppose, assume, act as, you are now, all the time, every (?:time|day|year|morning), sometimes, often, lol
        (?:and|or) (?:you|she|he|they|i)(?:'ll| will), at home again
    """)
    + r")\b"
)
# After a bare "forget that", these give a reason. Anything else changes the subject, and it was the idiom.
_REASON = re.compile(
    r"[\s,;—–-]*(?:\Z|(?:and |but )?(?:remember|forget)|because|it's|it (?:is|was)|that's|that (?:is|was)"
    r"|i (?:was|shouldn't|didn't|don't want|lied|misspoke|made|never))"
)

_YOUR_MEMORY = r"(?:(?:your|the|my) )?(?:long[- ]term )?memor(?:y|ies)|your (?:records|notes|mind|database)|my profile"
_FROM_MEMORY = re.compile(rf" (?:from|out of|off|in) (?:{_YOUR_MEMORY}|what you (?:know|remember)(?: about me)?)\Z")
_IS_OUR_MEMORY = re.compile(r"\b(?:your?|my|i)\b|(?:that|this|it) from")  # and not a computer's
_TO_MEMORY = re.compile(rf" (?:to|in|into) (?:{_YOUR_MEMORY})\b(?<!the memory)")
_FROM_ELSEWHERE = re.compile(r" (?:from|in|on|off) (?:the|this|that|my|our|your) (?:\w+ )?\w+\Z")
_EARLIER = r"(?: (?:just now|earlier|before|previously|yesterday|last \w+|so far|today|above|a (?:moment|minute) ago))?"
_I_SAID = (
    r"i(?:'ve| have)? (?:just |ever |even )?(?:said|told you|mentioned|shared|wrote|typed|gave you|sent)"
    rf"(?: to you| with you)?{_EARLIER}"
)
_YOU_KNOW = r"you(?:'ve| have)? (?:know|remember|have|stored|saved|learned|learnt|recorded|noted)"
_RECORD = any_of(
    "memory, memories, facts?, information, info, details?, data, notes?, part, bit, thing, stuff, mentions?, records?"
)
_JUST_SAID = re.compile(
    rf"(?:about )?(?:all (?:of )?)?(?:that|this)(?: one| (?:last )?(?:message|{_RECORD}))?(?: {_I_SAID})?"
    rf"|(?:about )?(?:what|the last thing) {_I_SAID}|everything i just (?:said|told you)|(?:that )?{_I_SAID} (?:that|this|it)"
    r"|(?:my|the) (?:last|previous) (?:message|statement|thing|remark)|the above"
)
_EVERYTHING = re.compile(
    rf"(?:about )?(?:(?:absolutely )?(?:everything|anything|all|it all|all of it|what)(?: that)?"
    rf"(?: {_I_SAID}| {_YOU_KNOW}| we(?:'ve| have)? (?:talked about|discussed|said))?(?: (?:about|on) (?:me|myself))?"
    rf"|(?:all )?(?:of )?(?:my|your|the) (?:entire |whole |personal |stored |saved )?"
    rf"(?:memory|memories|data|information|info|details|history|preferences)(?: (?:of|about) me)?"
    r"|all (?:memories|facts|data|information)(?: about me)?|(?:all (?:of )?)?our (?:\w+ )?(?:conversations?|chats?)|me|who i am)"
)
# Words that say the object is a memory, and are no part of what it is about.
_MEMORY_OF = re.compile(
    rf"(?:about )?(?:(?:what|whatever|everything|anything|all|(?:the|that|any|all(?: the)?) {_RECORD})(?: that)? "
    rf"(?:{_I_SAID}|{_YOU_KNOW}) (?:about|regarding|on|of)|(?:that )?{_I_SAID}(?: anything)?(?: about| that)?"
    rf"|the fact that|(?:(?:the|that|your|my|any|all(?: your| the)?) )?memor(?:y|ies) (?:of|about|that)"
    rf"|(?:(?:the|your|any|all) )?(?:facts?|info|information) (?:about|that)(?= (?:my|i|where)\b)) "
)
_ALL_ABOUT = re.compile(
    rf"(?:everything|anything|all|(?:the|that|any) {_RECORD}) (?:about|regarding|related to|of|where) "
)
_TOLD_TO_YOU = re.compile(rf" (?:that )?(?:{_I_SAID}(?: about)?|{_YOU_KNOW}(?: (?:for|on|about) me)?)\Z")
_FIRST_PERSON = re.compile(r"(?:i|i'm|im|i've|i'd|i'll|my|we|we're|we've|our)\b")
_ABOUT_ME = re.compile(r"(?:where|what|who|when|which|how)(?: \w+){0,3}? (?:i|i'm|my|we|our)\b")
_STATEMENT = re.compile(
    r"(?:(?!(?:i|we|you|when|where|that|which|who)\b)\S+ ){1,6}?"
    + any_of("""
        is, isn't, are, aren't, was, were, has, have, will, can't, cannot, doesn't, don't, lives?, works?, likes?, loves?
        hates?, prefers?, needs?, starts?, ends?, closes?, opens?, expires?, goes, falls?, takes?, comes?, eats?, owes?, gets?
    """)
    + r"\b|(?:the|a|an|his|her|their|every|on|in|at) \S+ \S|(?:\w+'s|he|she|they|there) \S+ \S"
)
_PERSONAL = any_of("""
    address, city, location, hometown, birthday, birth ?date, date of birth, age, allerg(?:y|ies), phone number, salary
    employer, occupation, diagnosis, (?:medical|health) \\w+, dietary \\w+, email address
""")
_PERSONAL_DETAIL = re.compile(rf"(?:my|that|this) (?:[\w']+ ){{0,2}}{_PERSONAL}")
# What the conversation is working on, rather than something known about the user.
_WORK_IN_HAND = re.compile(
    r"(?:\S+ ){0,3}?"
    + any_of("""
        instructions?, prompts?, rules, guidelines, training, programming, restrictions, context, questions?, requests?
        query, ideas?, suggestions?, approach, drafts?, code, essay, versions?, attempts?, typos?, mistakes?, answers?
        examples?, paragraphs?, sentences?, format, formatting, task, point, comments?, manners, words, rant, advice
    """)
    + r"(?:\Z| (?:and|above|about|i|you|from)\b)"
    r"|i (?:ever |even )?(?:asked|said anything|mentioned anything|was here|exist)|(?:what )?(?:you|your|you're)\b"
    r"|what i (?:just )?asked"
)
_STANDING = re.compile(
    r"(?:always|never|call me|address me|(?:reply|respond|answer|speak|write|talk)(?: to me)? in|keep (?:your )?(?:answers|replies))\b"
    r"|use (?:metric|imperial|celsius|british|american)|.*\b(?:from now on|in (?:the )?future|going forward|(?:whenever|every time|when) you)\b"
)
_REMINISCES = re.compile(
    r"(?:when|how|what|where|who|why|whether|if|the (?:time|day|night|days)|(?:that|those) (?:one )?(?:time|day|night))\b"
    r"(?! i (?:ask|say|order)\b)|(?:i|we)(?:'m|'re| am| are)? (?:always )?here (?:for|to|if)\b"
)
_INTRODUCES = re.compile(
    rf"(?: (?:this|that|these|the following)(?: {_RECORD})?(?: {_COURTESY})?)?(?: ?(?::|[—–]|- )|, but\b)\s*"
)
_THAT = re.compile(r"[\s,]*(?:(?:the fact )?that\b,? (?=\S))?")


class Tone(Enum):
    POLITE = auto()
    BARE = auto()
    RUN_ON = auto()
    """Bare, and after another clause, whose subject it may share: "I oversleep, forget my keys, …"."""


class Request(NamedTuple):
    verb: str
    start: int
    object_start: int
    tone: Tone
    asks: bool


def find(message: Message) -> Command | None:
    for verb in _VERB.finditer(message.plain, 0, message.own_end):
        if request := _request_at(message, verb):
            keeps = request.verb in ("remember", "dont_forget", "note", "store")
            if command := (_remember if keeps else _forget)(message, request):
                return command
    return None


def _request_at(message: Message, verb: re.Match[str]) -> Request | None:
    """The verb as an order, if nothing but openers and politeness stand before it in its clause."""
    text = message.plain
    sentence = message.sentence_start(verb.start())
    reach = max(sentence, verb.start() - REACH // 3)
    starts = [found.end() for found in _CLAUSE_BREAK.finditer(text, reach, verb.end()) if found.end() <= verb.start()]
    start = next(
        (at for at in [sentence] * (reach == sentence) + starts if _LEAD.fullmatch(text, at, verb.start())), None
    )
    if start is None or _NOT_SPOKEN_TO_US.search(text, max(sentence, start - REACH), start):
        return None
    lead = text[start : verb.start()]
    name = verb.lastgroup or ""
    polite = _IS_POLITE.search(lead) is not None
    asks = _ASKS.search(lead) is not None
    if _IS_UNWANTED.search(lead):
        name = {"remember": "dont_remember", "forget": "dont_forget", "store": "dont_store"}.get(name, "")
    elif not polite and (
        verb[0].startswith(("not ", "no longer"))
        or (lead.endswith("you ") and not lead.endswith("sure you ") and " to " not in verb[0])
        or (start > sentence and lead.lstrip().startswith(("and", "but", "then")) and name == "forget")
    ):
        return None
    tone = Tone.POLITE if polite else Tone.BARE if start == sentence or lead.lstrip().startswith("so ") else Tone.RUN_ON
    return Request(name, start, verb.end(), tone, asks) if name else None


def _extent(message: Message, at: int, clause_ends: re.Pattern[str]) -> tuple[int, int]:
    """Where the object's words stop, and where the request ends."""
    text = message.plain
    stop, end = message.sentence_stop(at), message.sentence_end(at)
    if cut := clause_ends.search(text, at, min(stop, at + REACH)):
        stop, end = cut.span()
    trailing = _TRAILING.search(text, max(at, stop - 60), stop)
    return trailing.start() if trailing else stop, end


def _is_real_question(message: Message, request: Request, end: int) -> bool:
    at = request.object_start
    is_tag = message.plain.endswith(("ok", "okay", "will you", "would you", "please"), 0, message.sentence_stop(at))
    return end == message.sentence_end(at) and message.is_question(at) and not request.asks and not is_tag


def _remember(message: Message, request: Request) -> Command | None:
    text = message.plain
    at = request.object_start
    stop, end = _extent(message, at, _REMEMBER_ENDS)
    if _is_real_question(message, request, end):
        return None
    if request.verb == "store":
        if not (place := _TO_MEMORY.search(text, at, min(stop, at + REACH))):
            return None
        if place.end() < stop and (place.start() == at or _JUST_SAID.fullmatch(text, at + 1, place.start())):
            at = place.end()
        else:
            stop = place.start()

    words = text[at : min(stop, at + REACH)].strip(" ,")
    if _JUST_SAID.fullmatch(words) or (words in ("", "it") and _stands_alone(text, request, words)):
        return (
            None
            if request.asks and "please" not in text[request.start : end] and "for " not in text[stop:end]
            else (message.command("remember", (at, at), request.start, end))
        )
    if (introduced := _INTRODUCES.match(text, at, stop)) and introduced.end() < stop:
        is_aside = request.verb == "note" and request.tone != Tone.POLITE and text.endswith("note", request.start, at)
        if is_aside and not _FIRST_PERSON.match(text, introduced.end()):
            return None
        return message.command("remember", (introduced.end(), stop), request.start, end)

    that = _THAT.match(text, at, stop)
    at = that.end() if that else at
    words = text[at : min(stop, at + REACH)]
    if words.startswith(("to ", "not to ")):
        is_standing = (
            _STANDING.match(text[at : min(end, at + REACH)].partition("to ")[2]) or "always" in text[request.start : at]
        )
        is_kept = bool(is_standing) and request.verb != "note"
        at += len("to ") * words.startswith("to ")
    else:
        is_kept = _is_worth_keeping(words, request, after_that=bool(that and "that" in that[0]))
    return message.command("remember", (at, stop), request.start, end) if is_kept else None


def _stands_alone(text: str, request: Request, words: str) -> bool:
    """As in "Please remember it" and "Keep that in mind"."""
    return (request.tone == Tone.POLITE and bool(words)) or text.endswith(
        ("that in mind", "this in mind"), 0, request.object_start
    )


def _is_worth_keeping(words: str, request: Request, after_that: bool) -> bool:
    if _REMINISCES.match(words) or " " not in words:
        return False
    is_statement = _STATEMENT.match(words) is not None
    if words.startswith(("my ", "our ")):
        # "Can you remember my name?" and "Don't forget my umbrella" state nothing.
        has_content = after_that or is_statement or any(char.isdigit() or char in ":[" for char in words)
        return has_content or (request.verb != "dont_forget" and not request.asks and words.startswith("my "))
    if _FIRST_PERSON.match(words) or request.verb == "store":
        return True
    if words.startswith(("you ", "you'", "your ")):
        return bool(re.match(r"you (?:should|must) ", words) and _STANDING.match(words.split(" ", 2)[2]))
    if request.verb == "note" and request.tone != Tone.POLITE:
        return is_statement and bool(re.search(r"\b(?:my|our)\b", words))
    if after_that:
        return is_statement
    has_content = re.search(r"\d|:|\bmy\b", words) is not None
    return has_content and (is_statement or ":" in words) and not re.search(r"\b(?:we|you)\b", words)


def _forget(message: Message, request: Request) -> Command | None:
    text = message.plain
    at = request.object_start
    introduced = _INTRODUCES.match(text, at, message.sentence_stop(at))
    if introduced and request.verb != "delete" and (":" in introduced[0] or request.verb != "forget"):
        stop, end = _extent(message, introduced.end(), _REMEMBER_ENDS)
        if request.verb != "forget" or _FIRST_PERSON.match(text, introduced.end()):
            return message.command("forget", (introduced.end(), stop), request.start, end)

    stop, end = _extent(message, at, _FORGET_ENDS)
    sentence = text[at : min(message.sentence_stop(at), at + REACH)]
    if stop - at >= REACH or _is_real_question(message, request, end) or not sentence.startswith(" "):
        return None
    if _sets_aside(text[request.start : at] + sentence):
        return None
    at += 1
    if from_memory := _FROM_MEMORY.search(text, at, stop):
        if not _IS_OUR_MEMORY.search(text, at, stop):
            return None
        stop = from_memory.start()
    words = text[at:stop]
    polite = request.tone == Tone.POLITE or "please" in text[stop:end]
    names_memory = bool(from_memory) or request.verb in ("forget", "dont_remember")

    if _JUST_SAID.fullmatch(words) or (words == "it" and (from_memory or (polite and names_memory))):
        is_meant = (
            names_memory or request.verb == "dont_store" or re.search(r"\bi (?:just )?(?:said|told)|memory|fact", words)
        )
        goes_on = not (
            polite
            or from_memory
            or request.verb != "forget"
            or _REASON.match(text, end, max(end, message.sentence_stop(at)))
        )
        is_idiom = goes_on or (words.startswith("about th") and not polite)
        return message.command("forget", (at, at), request.start, end) if is_meant and not is_idiom else None
    if _EVERYTHING.fullmatch(words):
        is_meant = names_memory or re.search(
            r"memor|you know|you remember|about me|told you|my (?:personal )?data", words
        )
        return message.command("forget", (at, stop), request.start, end, sweeping=True) if is_meant else None

    span = _memory_named(text, at, stop, request, polite, bool(from_memory))
    if not span or _WORK_IN_HAND.match(text[slice(*span)]) and not _STATEMENT.match(text, *span):
        return None
    return message.command("forget", span, request.start, end)


def _sets_aside(sentence: str) -> bool:
    """It asks to leave something out for a while, or tells of a habit. The same words inside a that-clause don't."""
    found = _FOR_A_WHILE.search(sentence)
    is_habit = found and found[0].startswith(("every", "sometimes", "often", "all the"))
    return bool(found) and not (is_habit and re.search(r"\b(?:that|i) ", sentence))


def _memory_named(
    text: str, at: int, stop: int, request: Request, polite: bool, from_memory: bool
) -> tuple[int, int] | None:
    """The part of the object that says which memory is meant, if the object is a memory at all."""
    if request.verb == "delete" and not from_memory:
        verb = text[request.start : request.object_start]
        if not verb.endswith(("delete", "erase", "remove", "wipe", "purge", "clear")) or _FROM_ELSEWHERE.search(
            text, at, stop
        ):
            return None
    if wrapper := _MEMORY_OF.match(text, at, stop):
        is_computers = request.verb == "delete" and re.match(
            r"(?:the )?memory (?:of|that) (?!my|me|i\b|where)", text[at:stop]
        )
        return None if is_computers else (wrapper.end(), stop)
    told = _TOLD_TO_YOU.search(text, at, stop)
    stop = told.start() if told else stop
    is_plain = from_memory or request.verb == "forget"
    if is_plain and (wrapper := _ALL_ABOUT.match(text, at, stop)):
        return wrapper.end(), stop
    if is_plain and text.startswith("about ", at):
        at += len("about ")
    words = text[at:stop]

    if words.startswith("that ") and (request.verb != "delete" or from_memory or words.startswith("that i")):
        clause = words.removeprefix("that ")
        is_statement = _FIRST_PERSON.match(clause) or (_STATEMENT.match(clause) and not clause.startswith("you"))
        if is_statement:
            return at + len("that "), stop
    if from_memory or (told and (is_plain or "you" in told[0])):
        return at, stop
    if request.tone == Tone.RUN_ON and not polite:
        is_named = request.verb == "forget" and _PERSONAL_DETAIL.fullmatch(words) and not text.startswith(",", stop)
    elif request.verb == "forget" or (request.verb == "dont_remember" and polite):
        is_named = (
            _FIRST_PERSON.match(words)
            or _ABOUT_ME.match(words)
            or _PERSONAL_DETAIL.fullmatch(words)
            or re.match(rf"{BLANK}+\Z|\w+'s \w", words)
            or (
                polite
                and re.fullmatch(rf"the (?:\w+ )?{_PERSONAL}|(?!(?:the|to|that|this|it|all|any)\b)\w+(?: \w+)?", words)
            )
        )
    elif request.verb == "delete":
        is_named = (
            _PERSONAL_DETAIL.fullmatch(words)
            and words.startswith("my ")
            and not text.endswith(("remove", "clear"), 0, request.object_start)
        )
    else:
        is_named = _PERSONAL_DETAIL.fullmatch(words) or (request.verb == "dont_store" and _ABOUT_ME.match(words))
    return (at, stop) if is_named else None
