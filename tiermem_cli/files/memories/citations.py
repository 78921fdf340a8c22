"""Takes out of a ChatGPT reply the markers that its app draws as citations and cards."""

import json
import re
from contextlib import suppress

# They are private-use characters: one opens a marker, one parts its fields, and one closes it.
_MARKER = re.compile("( ?)\ue200([^\ue200\ue201]*)\ue201")
_OLDER_MARKER = re.compile(r" ?【[\d:]+†[^】]{0,500}】| ?:?contentReference\[oaicite:\d+\]\{index=\d+\}")
_STRAY = re.compile("[\ue200-\ue206]")
_NAMES_A_THING = ("entity", "product_entity")


def without_markers(text: str) -> str:
    return _STRAY.sub("", _OLDER_MARKER.sub("", _MARKER.sub(_words_of, text)))


def _words_of(marker: re.Match[str]) -> str:
    """Some stand in a sentence in place of a name: `entity`, and then `["city", "Turku", …]`."""
    kind, _, rest = marker[2].partition("\ue202")
    with suppress(ValueError, RecursionError):
        match json.loads(rest) if kind in _NAMES_A_THING else None:
            case [_, str(name), *_]:
                return marker[1] + name
    return marker[1] + rest.partition("\ue202")[0] if kind in ("url", "link_title") else ""
