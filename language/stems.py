"""The forms under which words are compared in a search. They are looser than a value's key, and ignore accents."""

import re
import threading
import unicodedata

import Stemmer

from language.plurals import DISTINCT, singular
from language.text import fold_characters

_ACCENT = re.compile("[\u0300-\u036f]")
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()  # Indexes are built on several threads, and a stemmer has state.


def search_form(text: str) -> str:
    """Folded, with its spacing kept and no accents."""
    return fold_characters(text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def root(word: str) -> str:
    """The stem of its singular: "loaves" finds "loaf", and "Adams" does not find "Adam"."""
    return word if word in DISTINCT else stem(singular(word))
