"""Takes secrets out of text before it is stored, in English and Chinese.

A secret is known by its own shape (`keys`, `numbers`), by the words around it (`labelled`), or by the question that
it answers (`answers`). Each finder reads the text's `shadow` and looks a bounded distance, so time is linear.
"""

from language.redaction.json_values import redact_json
from language.redaction.text import redact

__all__ = ["redact", "redact_json"]
