"""Redacts a JSON value, where a key is the label of what is under it."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from language.redaction.answers import Question
from language.redaction.labelled import find_labels
from language.redaction.numbers import Label, last_label
from language.redaction.shadow import is_marker, marker, shadow_of
from language.redaction.text import Redactor, redact

_WORD_BREAK = re.compile(r"[_.-]|(?<=[a-z])(?=[A-Z])")
_KEY_SUFFIX = re.compile(r"(?: ?(?:number|numbers|num|no|id|value|confirm|confirmation|\d+|号码|号))?")
_LONGEST_KEY = 80  # characters that are read for a label, from its end
# Labels that mean a secret as a key, though not in prose.
_SECRET_KEYS: dict[str, Label] = {
    "pass": "password",
    "credentials": "password",
    "credential": "password",
    "token": "key",
    "secret": "key",
    "secrets": "key",
    "authorization": "key",
    "cookie": "key",
}
_ID_KEYS = ("id", "ids", "uid", "uuid", "hash", "ref", "etag", "cursor")
_NOT_SECRET_KEYS = ("boarding pass", "season pass", "favorite cookie", "page token")
# Labels that mean a phone number in prose, though not as a key.
_VERBS = ("text", "call", "ring", "reach", "sms")


def redact_json(value: Any, redactor: Redactor = redact) -> Any:
    """A copy with its keys, strings and numbers redacted. A number that is a secret becomes a marker, so a string."""
    root = [value]
    # No recursion, so that no depth of nesting is too great.
    waiting: list[tuple[Any, Any, Label | None]] = [(root, 0, None)]
    while waiting:
        parent, place, label = waiting.pop()
        item = parent[place]
        if isinstance(item, dict):
            parent[place] = copy = dict(zip(_redact_keys(list(item), redactor), item.values(), strict=True))
            inherited = label if label in ("password", "code", "key") else None
            waiting += [(copy, new, inherited or _label_of(str(old))) for new, old in zip(copy, item, strict=True)]
        elif isinstance(item, list | tuple):
            parent[place] = items = list(item)
            waiting += [(items, index, label) for index in range(len(items))]
        else:
            parent[place] = _redact_scalar(item, label, redactor)
    return root[0]


def _redact_keys(keys: list[Any], redactor: Redactor) -> list[Any]:
    """Keys that become the same marker are numbered, so that no entry is lost."""
    taken = set(keys)
    repeats: Counter[str] = Counter()
    result = []
    for key in keys:
        name = redacted = redactor(key) if isinstance(key, str) else key
        while redacted != key and name in taken:
            repeats[redacted] += 1
            name = f"{redacted} ({repeats[redacted] + 1})"
        taken.add(name)
        result.append(name)
    return result


def _label_of(key: str) -> Label | None:
    """A key is named by its last words: `db_password` is a password, and `password_updated_at` is not."""
    shadow = shadow_of(_WORD_BREAK.sub(" ", key[-_LONGEST_KEY:]).strip())
    name = shadow.lower
    for label in find_labels(shadow):
        if not label.loose and _KEY_SUFFIX.fullmatch(name, label.end):
            return label.kind
    last_word = name.rpartition(" ")[2]
    if last_word in _ID_KEYS and last_label(name) is None:
        return "ordinary"
    if last_word in _SECRET_KEYS and not name.endswith(_NOT_SECRET_KEYS):
        return _SECRET_KEYS[last_word]
    number = last_label(name)
    if number and _KEY_SUFFIX.fullmatch(name, number[1]) and last_word not in _VERBS:
        return number[0] if number[0] == "ordinary" or last_word != "id" else None
    return None


def _redact_scalar(value: Any, label: Label | None, redactor: Redactor) -> Any:
    if value is None or isinstance(value, bool) or value == "":
        return value
    # A protobuf Struct holds every number as a float.
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if label == "password" or label == "code" or label == "key":
        return text if is_marker(text) else marker(label)
    redactor = replace(redactor, keeps_random=label == "ordinary")
    redacted = redactor.answer(text, Question(label, direct=True) if label else None)
    return value if redacted == text else redacted
