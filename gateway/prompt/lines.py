"""One memory or message as lines of a prompt. Its text can neither close its fence nor pass for another line."""

import re
from datetime import UTC, tzinfo

from gateway.prompt.templates import Templates
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_USER, About, Hit, Role

_TAG = re.compile(r"<(?=\s*/|[A-Za-z|])")
_TAG_NAME = re.compile(r"</?([\w-]+)")
_ROLE_TAGS = ("system", "user", "assistant")


def flatten(text: str) -> str:
    return _TAG.sub("&lt;", " ".join(text.split()))


def memory_line(hit: Hit, templates: Templates, zone: tzinfo) -> str:
    parts = [f"[{hit.created_at.ToDatetime(UTC).astimezone(zone).date()}]"]
    if hit.outdated:
        parts.append(templates.outdated)
    if hit.kind == KIND_EPISODE:
        parts.append(f"{speaker(hit.role, hit.name, templates)}:")
    if hit.HasField("about"):
        parts.append(_about(hit.about, templates))
    return " ".join([*parts, flatten(hit.text)]) + "\n"


def _about(about: About, templates: Templates) -> str:
    name, relation = flatten(about.name or about.identity), flatten(about.relation)
    whose = templates.users_relation.format(relation) if relation else templates.not_the_user
    return templates.about.format(whose if relation and not about.name else templates.apposition.format(name, whose))


def speaker(role: Role.ValueType, name: str, templates: Templates) -> str:
    if role == ROLE_USER:
        return flatten(name) or templates.user
    return f"{templates.assistant} ({flatten(name)})" if name.strip() else templates.assistant


def indented(text: str, templates: Templates) -> str:
    """A recent message keeps its lines and its markup, since the next one may be about them."""
    fences = "|".join([*_ROLE_TAGS, *_TAG_NAME.findall(templates.memories + templates.session)])
    escaped = re.sub(rf"<(?=\||\s*+/?\s*+(?:{fences})\b)", "&lt;", text.strip(), flags=re.IGNORECASE)
    return "\n  ".join(escaped.splitlines())
