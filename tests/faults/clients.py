"""Clients that write, recall and forget, and keep a record of what they were told.

Each thing said holds a marker that is unique and names its user, so that any text can be traced.
"""

import json
import random
import re
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

import httpx2

MARKER = re.compile(r"zq([a-z]{6})x[a-z]{4}", re.I)
_RETRIED = {502, 503, 504}


def letters(number, length):
    """With no s or x, which would read as a plural or end the user's part."""
    return "".join("abcdefghijklmnopqrtuvwyz"[number // 24**place % 24] for place in range(length))


@dataclass
class History:
    """Of one user."""

    user: str
    acknowledged: dict = field(default_factory=dict)
    """Each message's content, by its session and id."""
    doomed: set = field(default_factory=set)
    """The markers that a request to forget was sent for, answered or not."""
    forgotten: set = field(default_factory=set)
    """Those for which it was acknowledged."""
    violations: list = field(default_factory=list)
    calls: Counter = field(default_factory=Counter)

    def saw(self, text, forgotten_before):
        for marker in MARKER.finditer(text):
            if marker[1].lower() != self.user:
                self.violations.append(f"another user's text: {self.user} saw {marker[0]}")
            elif marker[0].lower() in forgotten_before:
                self.violations.append(f"forgotten and back: {marker[0]}")


class Client(threading.Thread):
    """One user at a time. A `rival` only moves house, racing the user's own client for that one value."""

    def __init__(self, gateways, key, history, seed, stop, rival=False):
        super().__init__(daemon=True)
        self._gateways, self._key, self._history, self._stop_asked = gateways, key, history, stop
        self._random, self._rival = random.Random(seed), rival
        self._numbers = iter(range(int(rival), 24**4, 2))
        self._likes = {}

    def run(self):
        steps = (
            [self._move, self._state]
            if self._rival
            else [*[self._like] * 3, self._move, self._chat, self._read, self._read, self._forget]
        )
        try:
            while not self._stop_asked.wait(self._random.uniform(0.1, 0.9)):
                self._random.choice(steps)()
        except Exception as error:
            self._history.violations.append(f"the client broke: {error!r}")

    def _marker(self):
        return f"zq{self._history.user}x{letters(next(self._numbers), 4)}"

    def _call(self, method, path, body=None, **query):
        """Tries either gateway, and now and then gives up, so that some writes stay in doubt. None if it did."""
        history, headers = self._history, {"Authorization": f"Bearer {self._key}", "X-Timeout-Seconds": "6"}
        while not self._stop_asked.is_set():
            forgotten_before, url = set(history.forgotten), f"/api/v1/users/{history.user}{path}"
            try:
                reply = self._random.choice(self._gateways).request(
                    method, url, json=body, params=query, headers=headers, timeout=8
                )
            except httpx2.TransportError:
                history.calls["no answer"] += 1
            else:
                history.calls[str(reply.status_code)] += 1
                history.saw(reply.text, forgotten_before)
                if reply.is_success:
                    return reply.json()
                if reply.status_code not in _RETRIED:
                    history.violations.append(f"an error that is no outage: {method} {path}: {reply.text}")
                    return None
            if self._random.random() < 0.2:
                return None
            time.sleep(0.3)
        return None

    def _say(self, content):
        session = f"s{self._random.randrange(3)}"
        message = {"id": letters(next(self._numbers), 4), "role": "user", "content": content}
        if self._call("POST", "/messages", {"session_id": session, "messages": [message]}):
            self._history.acknowledged[session, message["id"]] = content
            return f"/sessions/{session}/messages/{message['id']}"
        return None

    def _like(self):
        marker = self._marker()
        if path := self._say(f"I like {marker}."):
            self._likes[marker] = path

    def _move(self):
        marker = self._marker()
        self._say(f"I live in {marker.title()}.")

    def _state(self):
        marker = self._marker()
        self._call("POST", "/facts", {"predicate": "city", "value": marker.title(), "request_id": marker[-4:]})

    def _chat(self):
        name = letters(next(self._numbers), 4)
        turn = {"session_id": f"chat-{name}", "message": "What do I like?", "request_id": name}
        if reply := self._call("POST", "/chat", turn):
            self._history.acknowledged[turn["session_id"], reply["message_ids"][0]] = turn["message"]

    def _read(self):
        about = self._random.choice([*sorted(self._history.forgotten)[-3:], "it"])
        question = f"Do I like {about}, and where do I live?"
        self._call(
            "POST", "/context", {"message": question, "session_id": f"s{self._random.randrange(3)}", "short_term": True}
        )
        self._call("POST", "/search", {"query": question})
        cities = self._call("GET", "/facts", predicate="city")
        if cities and len(cities["facts"]) > 1:
            self._history.violations.append(f"two active values: {json.dumps(cities)}")

    def _forget(self):
        if not self._likes:
            return
        marker = self._random.choice(sorted(self._likes))
        path, request_id = self._likes.pop(marker), letters(next(self._numbers), 4)
        self._history.doomed.add(marker)
        if self._random.random() < 0.5:
            reply = self._call("DELETE", path, request_id=request_id)
        else:
            reply = self._call("POST", "/forget", {"query": f"that I like {marker}", "request_id": request_id})
        if reply and not reply["message_count"]:
            self._history.violations.append(f"a request to forget {marker} found nothing")
        elif reply:
            self._history.forgotten.add(marker)
