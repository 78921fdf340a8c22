"""Requests in Chinese."""

from language.commands.command import Command
from language.commands.message import Message
from language.zh.commands.forgetting import forget
from language.zh.commands.orders import VERB, orders_at
from language.zh.commands.remembering import remember

CUES = ("记", "記", "忘", "删", "刪", "清", "抹", "除", "存", "去掉", "擦掉")
"""Every request holds one of these, and a text with none is not searched."""


def find(message: Message) -> Command | None:
    for verb in VERB.finditer(message.plain, 0, message.own_end):
        for order in orders_at(message, verb):
            keeps = order.verb in ("remember", "dont_forget")
            if command := (remember if keeps else forget)(message, order):
                return command
    return None
