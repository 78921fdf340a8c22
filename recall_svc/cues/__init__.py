"""The phrases that tell what kind of message this is. They are data, in one TOML file for each language.

A cue is a list of phrases, and perhaps a list of `idioms` in which those phrases do not count. A phrase matches whole
words of one sentence. It is a regular expression, kept to `a|b`, `(…)?`, `^` and `$`, with three additions:

    {list}   any entry of that list under [words]
    ~        a gap of up to 40 characters
    #        a number

`recall_svc/local.py` lists the kinds of message in order of precedence. To correct a decision, add a phrase to its cue
in `english.toml` or `chinese.toml`, and a case to `tests/recall_svc/test_local.py`.
"""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources

from language.text import has_han

_GAP = r"[^\n]{0,40}?"
_START, _END = r"(?<![a-z0-9'@])", r"(?![a-z0-9'])"


class _Language:
    def __init__(self, name: str, start: str, end: str) -> None:
        self.data = tomllib.loads(resources.files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))

        def compiled(table: Mapping[str, Sequence[str]]) -> dict[str, re.Pattern[str]]:
            return {
                cue: re.compile(f"{start}{self._either(phrases)}{end}", re.MULTILINE) for cue, phrases in table.items()
            }

        self.cues = compiled(self.data["cues"])
        self.idioms = compiled(self.data["idioms"])

    def found(self, cue: str, text: str) -> bool:
        if cue not in self.cues or not self.cues[cue].search(text):
            return False
        return cue not in self.idioms or bool(self.cues[cue].search(self.idioms[cue].sub("_", text)))

    def _either(self, phrases: Iterable[str]) -> str:
        pattern = "|".join(phrases).replace("#", "{number}")
        pattern = pattern.replace(" ~ ", f" (?:{_GAP} )?").replace("~", _GAP)
        pattern = re.sub(r"\((?!\?)", "(?:", pattern)
        return "(?:" + re.sub(r"\{([a-z_]+)\}", lambda name: self._either(self.data["words"][name[1]]), pattern) + ")"


class Cues:
    def __init__(self) -> None:
        self._english = _Language("english", _START, _END)
        self._chinese = _Language("chinese", "", "")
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
