"""docs/reference/settings.md, from the fields of `Settings` and their descriptions."""

import json

from pydantic.fields import FieldInfo

from scripts.markdown import table
from svc_kit.settings import PREFIX, Settings

_INTRODUCTION = """\
<!-- Made by `make generate`. Edit svc_kit/settings.py. -->

# Settings

Every setting is an environment variable, read once at the start. An empty one counts as unset.
"""
_BOUNDS = {"gt": "above {:,}", "ge": "from {:,}", "le": "up to {:,}", "min_length": "{:,} characters or more"}


def render() -> str:
    rows = [
        (f"`{PREFIX}{name.upper()}`", _default(field), _bounds(field), " ".join((field.description or "").split()))
        for name, field in Settings.model_fields.items()
    ]
    return f"{_INTRODUCTION}\n{table(('Variable', 'Default', 'Range', 'Meaning'), rows)}\n"


def _default(field: FieldInfo) -> str:
    if field.default_factory or field.default is None:  # a factory's value depends on the machine
        return ""
    return f"`{field.default if isinstance(field.default, str) else json.dumps(field.default)}`"


def _bounds(field: FieldInfo) -> str:
    return " ".join(
        words.format(getattr(rule, name))
        for name, words in _BOUNDS.items()
        for rule in field.metadata
        if hasattr(rule, name)
    )
