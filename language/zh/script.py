"""Chinese text as the rules see it: in one script, with ASCII punctuation."""

import unicodedata

from language.text import has_han, to_simplified

# Forms that OpenCC's character table leaves as they are.
_VARIANTS = {"妳": "你", "牠": "它", "著": "着", "「": "“", "」": "”", "『": "“", "』": "”", "…": ",", "\r": "\n"}


def simplified(text: str) -> str:
    """Simplified characters and ASCII punctuation, one for one, so that a span of it is the same span of `text`."""
    return text.translate({ord(character): _simplified(character) for character in set(text)})


def _simplified(character: str) -> str:
    if character in _VARIANTS:
        return _VARIANTS[character]
    plain: str = to_simplified(character) if has_han(character) else unicodedata.normalize("NFKC", character)
    if len(plain) != 1:
        return character
    # Emoji end a clause as a comma does.
    return "," if plain not in "\n\t" and unicodedata.category(plain) in ("So", "Cc", "Cs", "Cf") else plain
