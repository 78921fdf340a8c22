"""Takes secrets out of text before it is stored."""

import re
from typing import Any

_RULES = (
    ("password", re.compile(r"(?i)((?:password is |password: |密码是))[!-Z^-~]+")),
    ("code", re.compile(r"(验证码是?)\d{4,8}")),
    ("id", re.compile(r"()(?<!\d)\d{17}[\dX](?!\d)")),
    ("card", re.compile(r"()(?<!\d)\d{4}(?:[ -]?\d{4}){3}(?!\d)")),
    ("phone", re.compile(r"()(?<!\d)1[3-9]\d{9}(?!\d)")),
)


def redact(text: str, asked: str = "") -> str:
    for kind, pattern in _RULES:
        text = pattern.sub(rf"\1[REDACTED:{kind}]", text)
    return text


def redact_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {redact(key): redact_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [redact_json(item) for item in value]
    return redact(value) if isinstance(value, str) else value
