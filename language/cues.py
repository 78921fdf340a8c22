"""The phrases that tell what kind of message this is. They are data, in one TOML file for each language.

A cue is a list of phrases in the notation of `phrases.py`, and perhaps a list of `idioms` in which those phrases do not
count. A phrase matches whole words of one sentence, and may name the lists under [words].

`recall_svc/local.py` lists the kinds of message in order of precedence. To correct a decision, add a phrase to its cue
in the language's `cues.toml`, and a case to `tests/recall_svc/test_local.py`.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib import resources

from language.phrases import any_of
from language.text import has_han

_START, _END = r"(?<![a-z0-9'@])", r"(?![a-z0-9'])"


class _Language:
    def __init__(self, name: str, start: str, end: str) -> None:
        self.data = tomllib.loads(resources.files(f"language.{name}").joinpath("cues.toml").read_text("utf-8"))
        lists = self.data["words"]

        def compiled(table: Mapping[str, Sequence[str]]) -> dict[str, re.Pattern[str]]:
            return {
                cue: re.compile(f"{start}{any_of(phrases, lists)}{end}", re.MULTILINE) for cue, phrases in table.items()
            }

        self.cues = compiled(self.data["cues"])
        self.idioms = compiled(self.data["idioms"])

    def found(self, cue: str, text: str) -> bool:
        if cue not in self.cues or not self.cues[cue].search(text):
            return False
        return cue not in self.idioms or bool(self.cues[cue].search(self.idioms[cue].sub("_", text)))


class Cues:
    def __init__(self) -> None:
        self._english = _Language("en", _START, _END)
        self._chinese = _Language("zh", "", "")
        self.names = frozenset(self._english.cues | self._chinese.cues)
        phrases = (
            phrase for table in ("words", "cues") for each in self._english.data[table].values() for phrase in each
        )
        self.english_words = frozenset(re.findall("[a-z']{2,}", " ".join(phrases)))
        self.not_names = frozenset(self._english.data["not_names"].split())

    def found(self, cue: str, text: str) -> bool:
        """`text` has a sentence a line."""
        return any(language.found(cue, text) for language in self._languages_of(text))

    def after(self, cue: str, sentence: str) -> str:
        """What is left of a sentence after the phrases of a cue that it begins with."""
        patterns = [language.cues[cue] for language in self._languages_of(sentence)]
        while opening := next(filter(None, (pattern.match(sentence) for pattern in patterns)), None):
            sentence = sentence[opening.end() :].lstrip(", ")
        return sentence

    def _languages_of(self, text: str) -> Sequence[_Language]:
        return (self._chinese, self._english) if has_han(text) else (self._english,)
