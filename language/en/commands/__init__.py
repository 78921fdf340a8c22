"""Requests in English."""

from language.commands.command import Command
from language.commands.message import Message
from language.en.commands.forgetting import forget
from language.en.commands.orders import VERB, order_at
from language.en.commands.remembering import remember

CUES = (
    *("forget", "remember", "memor", "delete", "erase", "remove", "wipe", "purge", "unlearn"),
    *("in mind", "note", "down:", "store", "storing", "save", "saving", "keep", "record", "retain"),
)
"""Every request holds one of these, and a text with none is not searched."""


def find(message: Message) -> Command | None:
    for verb in VERB.finditer(message.plain, 0, message.own_end):
        if order := order_at(message, verb):
            keeps = order.verb in ("remember", "dont_forget", "note", "store")
            if command := (remember if keeps else forget)(message, order):
                return command
    return None
