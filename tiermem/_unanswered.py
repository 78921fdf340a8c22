"""The ids of messages that got no reply, by which a turn that is tried again is known."""

import hashlib
import uuid
from collections import OrderedDict

MOST_SESSIONS = 10_000
RETRY_SECONDS = 600.0
"""Later than this, the same words are a new message."""


class Unanswered:
    """Holds one message for each session. Each step is one call on the dict, so threads need no lock."""

    def __init__(self) -> None:
        self._last: OrderedDict[tuple[str, str], tuple[bytes, str, float]] = OrderedDict()

    def id_for(self, user: str, session_id: str, scope: str, message: str, now: float) -> str:
        """The id of the try before, or a new one. `now` is in seconds."""
        digest = hashlib.sha256(ascii((scope, message)).encode()).digest()
        last_digest, message_id, tried_at = self._last.pop((user, session_id), (b"", "", now))
        if digest != last_digest or now - tried_at > RETRY_SECONDS:
            message_id = str(uuid.uuid4())
        self._last[user, session_id] = digest, message_id, now
        if len(self._last) > MOST_SESSIONS:
            self._last.popitem(last=False)
        return message_id

    def answered(self, user: str, session_id: str) -> None:
        self._last.pop((user, session_id), None)
