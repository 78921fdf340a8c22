"""Takes secrets out of text before it is stored, in English and Chinese.

A secret is known by its own shape (`keys`, `numbers`, `unlabelled`), by the words around it (`labelled`), or by the
messages around it (`answers`, `conversation`). Each finder
reads the text's `shadow` and looks a bounded distance, so time is linear.
"""

from language.redaction.json_values import redact_json
from language.redaction.text import Redactor, redact, redacted_id

__all__ = ["Redactor", "redact", "redact_json", "redacted_id"]
