"""Tells an English order to forget a memory from an idiom, a tale of forgetfulness, or a task such as editing."""

import re

from language.asides import regrets
from language.commands.command import Command
from language.commands.message import BLANK, REACH, Message
from language.en.commands import grammar
from language.en.commands.grammar import I_SAID, RECORD
from language.en.commands.orders import Extent, Order, extent
from language.phrases import any_of

Span = tuple[int, int]

# Where the request ends.
_NEW_TASK = any_of("""
    just, let's, give, tell, show, help, write, rewrite, make, use, try, focus, recommend, suggest, find, start, answer
    instead
""")
_NEW_SUBJECT = any_of(r"""
    i, we, it, that, this, they, he, she, you, what, how, why, where, can, could, because, since, but, so, then
    (?:my|the) (?:\w+ )?\w+ is
""")
_NEXT_CLAUSE = re.compile(
    rf"{grammar.NEXT_REQUEST.pattern}|[;—–]| -+ |,(?= ?(?:and )?(?:{_NEW_TASK}|{_NEW_SUBJECT})\b)"
    rf"| (?=because |since i|(?:and )?btw |and (?:then|{_NEW_TASK})\b)"
)

# Signs of the idiom, which sets a thing aside and asks for no memory to go.
_FOR_A_WHILE = re.compile(
    r"\b"
    + any_of(r"""
        for now, for the moment, for the time being, for an? (?:moment|second|sec|minute|bit|while|day), for once
        for (?:today|tonight), for th(?:is|e next|e rest) \w+, this time, this once, temporarily, pretend, imagine
        suppose, assume, act as, you are now, (?:and|or) (?:you|she|he|they|i)(?:'ll| will), by accident, accidentally
    """)
    + r"\b"
)
# After a noun: "forget my keys again". After a clause they are part of it: "forget that I often skip lunch".
_OCCASION = re.compile(r"\b(?:again|today|tonight|all the time|every \w+|sometimes|often|lol|if|when|whenever)\b")
_MOVES_ON = re.compile(rf"[\s,;—–-]*(?:and )?(?:{_NEW_TASK}|what|how|i want(?! you)|i need(?! you))\b")
_BRUSHES_OFF = re.compile(r"[\s,;—–-]*(?:and )?(?:just|instead|use|try|let's (?:just|try|do|use|go))\b")
_GIVES_REASON = re.compile(
    r"[\s,;—–-]*"
    + any_of(r"""
        \Z, (?:and |but )?(?:remember|forget), because, it's, it (?:is|was), that's, that (?:is|was)
        i (?:was|shouldn't|didn't|don't want|lied|misspoke|made|never)
    """)
)

# Words that say the object is a memory, and are no part of what it is about.
_YOU_KNOW = r"you(?:'ve| have)? (?:know|remember|have|stored|saved|learned|learnt|recorded|noted)"
_FROM = rf"(?:from|out of|off|in) (?:{grammar.YOUR_MEMORY}|what you (?:know|remember)(?: about me)?)"
_FROM_MEMORY_AFTER = re.compile(rf" {_FROM}\Z")
_FROM_MEMORY_BEFORE = re.compile(f"{_FROM} ")
_IS_OUR_MEMORY = re.compile(r"\b(?:your?|my|i)\b|(?:that|this|it) from")  # and not a computer's
_FROM_ELSEWHERE = re.compile(
    r" (?:from|in|on|off) (?:the|this|that|my|our|your) (?:\w+ )?\w+\Z|\bi (?:wrote|typed|sent)"
)
_WHATEVER = any_of(f"what, whatever, everything, anything, all, (?:the|that|any|all(?: the)?) {RECORD}")
_KNOWLEDGE = any_of("memory, memories, facts?, info, information, data, details, everything")
_MEMORY_OF = re.compile(
    "(?:about )?"
    + any_of(rf"""
        {_WHATEVER}(?: that)? (?:{I_SAID}|{_YOU_KNOW}) (?:about|regarding|on|of)
        (?:that )?{I_SAID}(?: anything)?(?: about| that)?, the fact that
        (?:that |your |my |any |all (?:your |the )?)memor(?:y|ies) (?:of|about|that)
        (?:the |your |any |all )?{_KNOWLEDGE} (?:of|about|that)(?= (?:my|i|where)\b)
    """)
    + " "
)
_ALL_ABOUT = re.compile(
    rf"(?:everything|anything|all|(?:the|that|any) {RECORD}) (?:about|regarding|related to|of|where) "
)
_ALL_MY = re.compile(r"(?:all|any|both)(?: of)? (?=my )")
_TOLD_TO_YOU = re.compile(rf" (?:that )?(?:{I_SAID}(?: about)?|{_YOU_KNOW}(?: (?:for|on|about) me)?)\Z")
_SPEAKS_OF_MEMORY = re.compile(
    r"\bi (?:just )?(?:said|told)|memor|fact|you know|you remember|about me|my (?:personal )?data"
)

_EVERYTHING = re.compile(
    "(?:about )?(?:absolutely )?"
    + any_of(f"""
        (?:{_WHATEVER}|it all|all of it)(?: that)?(?: {I_SAID}| {_YOU_KNOW})?(?: (?:about|on) (?:me|myself))?
        (?:everything|all|what) we(?:'ve| have)? (?:talked about|discussed|said)
        (?:all )?(?:of )?(?:my|your) (?:entire |whole |personal )?{_KNOWLEDGE}(?: (?:of|about) me)?
        (?:all )?(?:of )?my (?:history|preferences)
        all (?:memories|facts|data|information)(?: about me)?, me, who i am
        (?:all (?:of )?)?(?:our|this) (?:\\w+ )?(?:conversations?|chats?)
    """)
)

# What the object may be.
_ABOUT_ME = re.compile(
    r"(?:where|what|who|when|which|how)(?: \w+){0,3}? (?:i|my|we|our)\b|where (?:the|\w+'s) \w"
    r"|(?:where|what|when|how old) (?!(?:you|it|this|that|everyone|people)\b)\w+(?: \w+)? "
    r"(?:lives|works|studies|likes|hates|does|is(?: from| allergic to)?|was born)\Z"
)
_PERSONAL = any_of(r"""
    address, city, location, hometown, birthday, birth ?date, date of birth, age, allerg(?:y|ies), phone number, salary
    employer, occupation, diagnosis, (?:medical|health) \w+, dietary \w+, email address, health, pets, illness(?:es)?
    diagnoses, medications?, meds, hobbies, (?:job|work|employment) history, real name, religion, income
""")
_PERSONAL_DETAIL = re.compile(rf"(?:my|that|this) (?:[\w']+ ){{0,2}}{_PERSONAL}")
_THE_DETAIL = re.compile(rf"the (?:\w+ )?{_PERSONAL}")
_QUOTED_OR_ANOTHERS = re.compile(rf"{BLANK}+\Z|\w+'s \w")
_USER_OR_NAME = re.compile(r"\b(?:my|our|me|i|[A-Z]\w*)\b")
_NAME = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)?")
# What the conversation is working on, rather than something known about the user.
_WORK_IN_HAND = re.compile(
    r"(?!i\b)(?:\S+ ){0,3}?"
    + any_of("""
        instructions?, prompts?, rules, guidelines, training, programming, restrictions, context, questions?, requests?
        query, ideas?, suggestions?, approach, drafts?, code, essay, versions?, attempts?, typos?, mistakes?, answers?
        examples?, paragraphs?, sentences?, format, formatting, task, point, comments?, manners, words, rant, advice
        network, device, connection
    """)
    + r"(?:\Z| (?:and|above|about|i|you|from)\b)"
)
_NEVER_MIND = re.compile(
    r"(?:what )?i (?:ever |even |just )?(?:asked|brought (?:it|that) up|was here|exist)|anything\Z|(?:what )?your?\b"
    r"|what i (?:need|want|think)\Z"
)


def forget(message: Message, order: Order) -> Command | None:
    text, at = message.plain, order.after
    if command := _forget_what_follows(message, order):
        return command
    found = extent(message, order, at, _NEXT_CLAUSE)
    if not found or found.stop - at >= REACH or not text.startswith(" ", at):
        return None
    if _FOR_A_WHILE.search(text, order.start, min(message.sentence_stop(at), at + REACH)):
        return None

    at, stop = at + 1, found.stop
    if from_memory := _FROM_MEMORY_AFTER.search(text, at, stop):
        stop = from_memory.start()
    elif from_memory := _FROM_MEMORY_BEFORE.match(text, at, stop):
        at = from_memory.end()
    if from_memory:
        if not _IS_OUR_MEMORY.search(text, order.after, found.stop):
            return None
        order = order._replace(verb="erase_memory", polite=True, runs_on=False)
    elif "please" in text[stop : found.end]:
        order = order._replace(polite=True, runs_on=False)

    words = text[at:stop]
    is_of_memory = order.verb not in ("delete", "remove") or _SPEAKS_OF_MEMORY.search(words)
    if regrets(text[max(0, order.start - REACH) : order.start] + text[found.end :][:REACH]):
        order, is_of_memory = order._replace(polite=True, runs_on=False), True
    if grammar.JUST_SAID.fullmatch(words) or (words == "it" and order.polite and order.verb != "dont_store"):
        is_meant = is_of_memory and not _is_never_mind(message, order, found, words)
        return message.command("forget", (at, at), order.start, found.end) if is_meant else None
    if _EVERYTHING.fullmatch(words):
        return message.command("forget", (at, stop), order.start, found.end, sweeping=True) if is_of_memory else None
    target = _memory_named(message, order, at, stop)
    if not target or _sets_aside(message, order, found, text[slice(*target)]):
        return None
    return message.command("forget", target, order.start, found.end)


def _forget_what_follows(message: Message, order: Order) -> Command | None:
    """As in "Don't save this: I owe Marta money"."""
    text = message.plain
    introduced = grammar.INTRODUCES.match(text, order.after, message.sentence_stop(order.after))
    if not introduced or order.verb in ("delete", "remove"):
        return None
    if order.verb == "forget" and not (":" in introduced[0] and grammar.FIRST_PERSON.match(text, introduced.end())):
        return None
    found = extent(message, order, introduced.end(), grammar.NEXT_REQUEST)
    return message.command("forget", (introduced.end(), found.stop), order.start, found.end) if found else None


def _is_never_mind(message: Message, order: Order, found: Extent, words: str) -> bool:
    """A bare "forget that" which goes on to change the subject, rather than to give a reason."""
    if order.polite or order.verb != "forget":
        return False
    text = message.plain
    sentence_stop = max(found.end, message.sentence_stop(order.after))
    gives_reason = _GIVES_REASON.match(text, found.end, sentence_stop)
    return words.startswith("about th") or not gives_reason or bool(_BRUSHES_OFF.match(text, found.end))


def _sets_aside(message: Message, order: Order, found: Extent, target: str) -> bool:
    """As in "Forget my diet, I want cake"."""
    if order.verb == "erase_memory":
        return False
    is_clause = target.startswith(("i ", "i'")) or grammar.STATEMENT.match(target) or _ABOUT_ME.match(target)
    if _NEVER_MIND.match(target) or (not is_clause and (_WORK_IN_HAND.match(target) or _OCCASION.search(target))):
        return True
    if order.polite or order.verb != "forget" or found.end >= message.sentence_stop(order.after):
        return False
    is_about_me = is_clause or _PERSONAL_DETAIL.fullmatch(target) or target == "my name"
    return bool((_BRUSHES_OFF if is_about_me else _MOVES_ON).match(message.plain, found.end))


def _memory_named(message: Message, order: Order, at: int, stop: int) -> Span | None:
    """The part of the object that says which memory is meant, if the object is a memory at all."""
    text = message.plain
    edits = order.verb in ("delete", "remove")
    if edits and (_FROM_ELSEWHERE.search(text, at, stop) or order.words.endswith(("take", "drop", "strike"))):
        return None
    if wrapper := _MEMORY_OF.match(text, at, stop):
        # "Forget what you know about physics" is about the world.
        is_general = "you know" in wrapper[0] and not _USER_OR_NAME.search(message.text, wrapper.end(), stop)
        return None if is_general else (wrapper.end(), stop)
    if told := _TOLD_TO_YOU.search(text, at, stop):
        stop = told.start()
    wrapper = _ALL_ABOUT.match(text, at, stop)
    if wrapper and (order.verb in ("forget", "erase_memory") or text.startswith(("my ", "where i"), wrapper.end())):
        return wrapper.end(), stop
    if order.verb in ("forget", "erase_memory"):
        at += len("about ") * text.startswith("about ", at)
    if every := _ALL_MY.match(text, at, stop):
        at = every.end()

    if text.startswith("that ", at, stop):
        clause = text[at + len("that ") : stop]
        is_anothers = order.verb in ("forget", "erase_memory", "dont_remember") and grammar.STATEMENT.match(clause)
        if grammar.FIRST_PERSON.match(clause) or is_anothers:
            return stop - len(clause), stop
    is_told = told and (order.verb == "forget" or "you" in told[0])
    return (at, stop) if order.verb == "erase_memory" or is_told or _is_personal(message, order, at, stop) else None


def _is_personal(message: Message, order: Order, at: int, stop: int) -> bool:
    """With no word of memory in the request, its object must be about the user; the more so, the vaguer its verb."""
    words = message.plain[at:stop]
    is_detail = bool(_PERSONAL_DETAIL.fullmatch(words))
    if order.runs_on:
        return order.verb == "forget" and is_detail and not message.plain.startswith(",", stop)
    if order.verb == "forget" or (order.verb == "dont_remember" and order.polite):
        is_named = order.polite and (_THE_DETAIL.fullmatch(words) or _NAME.fullmatch(message.text, at, stop))
        patterns = grammar.FIRST_PERSON, _ABOUT_ME, _QUOTED_OR_ANOTHERS
        return is_detail or bool(is_named) or any(pattern.match(words) for pattern in patterns)
    if order.verb in ("delete", "remove"):
        return order.verb == "delete" and ((is_detail and words.startswith("my ")) or words.startswith("where i "))
    return is_detail or words == "my name" or (order.verb == "dont_store" and bool(_ABOUT_ME.match(words)))
