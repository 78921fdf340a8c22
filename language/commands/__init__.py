"""Spots a request to remember or to forget in a user's message, in English and Chinese.

Forgetting destroys data, so a doubtful request is no request. Each language looks for a verb in the user's own words
(`message`), and then asks two things: do the words before it make it an order, and is its object a memory?
"""

from language.commands import chinese, english
from language.commands.command import Command
from language.commands.message import Message

__all__ = ["Command", "find_command"]


def find_command(text: str) -> Command | None:
    """The first request in the text. Call again on `text[command.end:]` for the next."""
    lower = text.lower()
    languages = (english,) if text.isascii() else (english, chinese)
    finders = [language.find for language in languages if any(map(lower.__contains__, language.CUES))]
    if not finders:
        return None
    message = Message(text)
    return min(filter(None, (find(message) for find in finders)), key=lambda command: command.start, default=None)
