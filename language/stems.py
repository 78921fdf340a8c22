"""The forms under which words are compared in a search."""

import re
import threading
import unicodedata

import Stemmer

_ACCENT = re.compile("[\u0300-\u036f]")
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()  # Indexes are built on several threads, and a stemmer has state.


def normalise(text: str) -> str:
    """Lower case, with one width and no accents."""
    if text.isascii():
        return text.lower()
    return (
        unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text))).casefold().replace("’", "'")
    )


def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))
