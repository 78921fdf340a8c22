"""Takes a message as a model's SDK holds it, and gives the fields of Tiermem's own. REST and the clients share this."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any, Protocol

ROLES = {"developer": "system", "function": "tool"}
NOT_TEXT = ("tool_calls", "function_call", "audio", "images", "reasoning", "reasoning_content", "reasoning_details")
"""Fields that hold something, which a reply names as not stored."""
BOOKKEEPING = (
    *("type", "status", "phase", "refusal", "annotations", "tool_call_id", "call_id", "cache_control", "prefix"),
    *("parsed", "extra_content", "provider_data", "provider_specific_fields", "thinking_blocks"),
)
_TEXT_PARTS = {"text": "text", "input_text": "text", "output_text": "text", "refusal": "refusal"}
_NO_ID = "__fake_id__"  # the OpenAI Agents SDK gives it to every item of a chat completion
_LONGEST_RESULT = 25_000  # characters, which always fit in a message. The server keeps fewer still
_MOST_LEFT_OUT, _LONGEST_KIND = 20, 64
_OFFSET = re.compile(r".*([+-]\d\d:\d\d)", re.ASCII)


class SdkMessage(Protocol):
    """A message object of a model's SDK, such as `completion.choices[0].message`."""

    def model_dump(self) -> dict[str, Any]: ...


def own_fields(message: Mapping[str, Any]) -> dict[str, Any]:
    """What it does not know it leaves as it is, to be refused by its name."""
    fields = _as_message(message)
    left_out = [name for name in NOT_TEXT if fields.get(name)]
    if isinstance(parts := fields.get("content"), list) and all(isinstance(part, Mapping) for part in parts):
        texts = [_text_of(part) for part in parts]
        fields["content"] = "\n".join(filter(None, texts))
        left_out += (_kind_of(part) for part, text in zip(parts, texts, strict=True) if text is None)
    if isinstance(refusal := fields.get("refusal"), str) and not fields.get("content"):
        fields["content"] = refusal
    if isinstance(role := fields.get("role"), str):
        fields["role"] = ROLES.get(role, role)
    if fields.get("role") == "tool" and isinstance(fields.get("content"), str):
        fields["content"] = fields["content"][:_LONGEST_RESULT]
    if left_out:
        fields["left_out"] = list(dict.fromkeys(left_out))[:_MOST_LEFT_OUT]
    if not fields.get("utc_offset"):
        fields["utc_offset"] = _offset_of(fields.get("created_at"))
    if fields.get("id") == _NO_ID:
        del fields["id"]
    return {name: value for name, value in fields.items() if value is not None and name not in NOT_TEXT + BOOKKEEPING}


def _as_message(item: Mapping[str, Any]) -> dict[str, Any]:
    """The Responses API keeps tool calls and reasoning as items beside its messages, with no role."""
    kind = item.get("type")
    if item.get("role") is not None or not isinstance(kind, str) or kind == "message":
        return dict(item)
    if kind.endswith("_call_output"):
        output = item.get("output")
        return {"role": "tool", "content": output if isinstance(output, str | list) else None}
    return {"role": "assistant", "left_out": [_kind_of(item)]}


def _text_of(part: Mapping[str, Any]) -> str | None:
    text = part.get(_TEXT_PARTS.get(_kind_of(part), ""))
    return text if isinstance(text, str) else None


def _kind_of(part: Mapping[str, Any]) -> str:
    return re.sub(r"[^\w.-]", "", str(part.get("type") or ""), flags=re.ASCII)[:_LONGEST_KIND] or "part"


def _offset_of(time: object) -> str | None:
    """None for UTC, in which servers write the times of users anywhere."""
    if isinstance(time, datetime) and (offset := time.utcoffset()) and not offset % timedelta(minutes=1):
        time = time.isoformat()
    found = _OFFSET.fullmatch(time) if isinstance(time, str) else None
    return found[1] if found and found[1][1:] != "00:00" else None
