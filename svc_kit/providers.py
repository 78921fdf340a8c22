"""What a model provider's error means, and what of it may be repeated."""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from language.text import HAN
from tiermem.errors import Unavailable
from tiermem.v1.errors_pb2 import ErrorReason

HARMLESS_TEXT = "Good morning."
"""If a provider refuses even this, the fault is in the settings, and in no one's words."""

_LONGEST_MESSAGE, _LONGEST_WAIT = 300, 3600.0  # characters, seconds
_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_ESCAPE = re.compile(r"\\+(?:u[0-9a-fA-F]{4}|[nrt])")
_KEY_LIKE = re.compile(r"\S*\*{3}\S*|\b(?:sk|key)-\S+|[\w-]{32,}")
_GAPS = re.compile(r"…(?:\W{0,3}…)+")
_PREFIX = 3  # letters. A provider may cut its echo in the middle of a word
# An error needs these to make sense, and they tell nothing of anyone.
_HARMLESS = """
    a an and are at be by for has in is it no not of on or the this to too was your error invalid request input content
    message messages model token tokens length context maximum limit rate role user key
"""
_HARMLESS_WORDS = frozenset(_HARMLESS.split())


class ProviderOutage(Unavailable):
    """It is busy or broken for now. No job is at fault, so none is parked."""

    default_reason = ErrorReason.ERROR_REASON_MODEL_FAILED


class Pause:
    """One caller's `Retry-After` holds for all, or other users' jobs would go on asking."""

    def __init__(self, provider: str) -> None:
        self._provider = provider
        self._until = 0.0

    @contextmanager
    def obeyed(self) -> Iterator[None]:
        if (wait := self._until - time.monotonic()) > 0:
            raise ProviderOutage(f"{self._provider} has asked for a pause. Try again later.", retry_after=wait)
        try:
            yield
        except ProviderOutage as outage:
            self._until = time.monotonic() + outage.retry_after
            raise


def is_outage(status: int) -> bool:
    return status in (408, 429) or (status >= 500 and status != 501)


def may_be_about_the_text(status: int | None) -> bool:
    """Content filters and limits of length answer with one of these, each provider in words of its own."""
    return status in (400, 403, 413, 422, 451)


def retry_after(headers: Mapping[str, str]) -> float:
    """In seconds, or 0. The header holds seconds or a date."""
    value, seconds = headers.get("retry-after", ""), 0.0
    with suppress(ValueError, TypeError):
        is_number = value.replace(".", "", 1).isdecimal()
        seconds = float(value) if is_number else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    return min(max(seconds, 0), _LONGEST_WAIT)


def own_words(body: object, sent: Iterable[str], key: str) -> str:
    """The message in an error's body, as a sentence to append, or nothing.

    Providers echo keys and parts of the request, so every word that was sent becomes "…".
    """
    while isinstance(body, dict | list) and body:
        fields = ("error", "message", "detail", "msg")
        body = body[0] if isinstance(body, list) else next((body[name] for name in fields if body.get(name)), None)
    if not isinstance(body, str) or body.lstrip().startswith("<"):  # a proxy's page says no more than its status
        return ""
    text = _ESCAPE.sub(" ", " ".join((body.replace(key, "…") if key else body).split())[: 4 * _LONGEST_MESSAGE])
    private = set(_WORD.findall(" ".join(sent).casefold()))

    def is_private(found: re.Match[str]) -> bool:
        word, is_cut = found[0].casefold(), text.startswith(("...", "…"), found.end())
        is_begun = is_cut and len(word) >= _PREFIX and any(each.startswith(word) for each in private)
        return word not in _HARMLESS_WORDS and (word in private or is_begun)

    text = _KEY_LIKE.sub("…", text)
    shown = _GAPS.sub("…", _WORD.sub(lambda found: "…" if is_private(found) else found[0], text))
    shown = "".join(filter(str.isprintable, shown))[:_LONGEST_MESSAGE].strip()
    return f' It said: "{shown}"' if shown else ""
