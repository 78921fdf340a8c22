"""Requests in English."""

from language.commands.command import Command
from language.commands.message import Message
from language.en.commands.forgetting import forget
from language.en.commands.orders import VERB, order_at
from language.en.commands.remembering import remember
from language.phrases import any_of, whole

CUES = (
    *("forget", "remember", "memor", "delete", "erase", "remove", "wipe", "purge", "unlearn"),
    *("in mind", "note", "down:", "store", "storing", "save", "saving", "keep", "record", "retain"),
)
"""Every request holds one of these, and a text with none is not searched."""

OF_THE_USER = r"\b(?:me|myself|my (?!last|previous)|who i am)"
OF_THE_CHAT = r"\b(?:above|before|so far|earlier|we|conversations?|chats?)\b"
"""These two tell apart the things that "everything" may mean."""
_AGREES = any_of("""
    yes, yeah?, yep, yup, y, sure, ok(ay)?, absolutely, definitely, correct, confirm(ed)?, i confirm, do it, go ahead
    proceed, (i'?m|i am) (sure|certain), please do, (erase|delete|wipe|forget|clear) (it|them)( all)?(?= please| now| $)
""")
_BESIDE = any_of(
    "please, thanks, thank you, now, and, i do, everything, all of it, about me, it, all, erase, delete, forget"
)
CLEAR_YES = f"(?!(?:erase|delete|wipe|forget|clear) it )(?:please )?{_AGREES} (?:{_AGREES} |{_BESIDE} )*"
MAY_BE_A_REQUEST = (
    r"(?<!\bi )(?<!n't )(?<!nt )\b(?:forget|erase|delete|wipe|unsay|scrub|scratch|remove)\b.{0,60}"
    r"\b(?:told you|i said|memor(?:y|ies)|you know|about me|records?)\b|\b(?:never|didn'?t) (?:said|say|told|tell)\b"
)

FICTION = whole(
    any_of("""
        stor(y|ies), novel, chapters?, scenes?, characters?, plot, screenplay, fan ?fic(tion)?, role-?play
        poem, campaign, protagonist, villain, narrator, dialogue, episode
    """)
)
_WORKS = any_of("write, draft, create, generate, continue, make, design, translate, act, build, fix")
TASK = rf"(?:^|[.!?:] |please |you |now )(?:re)?{_WORKS}\b"
FOR_GOOD = (
    r"\b(?:from now on|in (?:the )?future|future reference|going forward|for (?:later|next time|good)|permanently)\b"
)
OF_THE_TASK = (
    r"\b(?:i|we) (?:only |just |also )?(?:want|need|asked|gave|provided|sent|pasted)\b"
    r"|\b(?:the|this) (?:article|essay|story|prompt|draft)\b"
    r"|^(?:the|these|both) .*\b(?:should|must|have to|needs? to)\b"
    r"|^(?:the|this|each|your) (?:\w+ )?"
    r"(?:code|output|answer|response|article|essay|text|function|post|table|list|title)s?\b"
)


def find(message: Message) -> Command | None:
    for verb in VERB.finditer(message.plain, 0, message.own_end):
        if order := order_at(message, verb):
            keeps = order.verb in ("remember", "dont_forget", "note", "store")
            if command := (remember if keeps else forget)(message, order):
                return command
    return None
