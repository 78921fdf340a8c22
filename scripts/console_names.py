"""The console's copy of the Chinese names, so that a page shows just the words that a search finds."""

import json

from svc_kit.memory import chinese_names


def render() -> str:
    tables = (
        f"export const {name} = {json.dumps(getattr(chinese_names, name), ensure_ascii=False, indent=2)};\n"
        for name in ("PREDICATES", "EVENT_TYPES", "SCOPES")
    )
    return "\n".join(["// Made by `make generate` from svc_kit/memory/chinese_names.py. Do not edit.\n", *tables])
