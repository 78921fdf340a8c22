"""Asks each language for a request."""

from language.commands.command import Command
from language.commands.message import Message
from language.en import commands as english
from language.zh import commands as chinese


def find_command(text: str) -> Command | None:
    """The first request in the text. Call again on `text[command.end:]` for the next."""
    lower = text.lower()
    languages = (english,) if text.isascii() else (english, chinese)
    finders = [language.find for language in languages if any(map(lower.__contains__, language.CUES))]
    if not finders:
        return None
    message = Message(text)
    return min(filter(None, (find(message) for find in finders)), key=lambda command: command.start, default=None)
