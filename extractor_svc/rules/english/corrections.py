"""Finds a value that the user gives in place of one they have just said: "Sorry, I meant Ghent"."""

import re
from dataclasses import dataclass

from extractor_svc.rules.english import lexicon
from language.text import fold

_WORDS = r"(?:an? |in |at |to )?(?P<value>[\w'’-]+(?: [\w'’-]+){0,2}?)"
_NAME_OR_NUMBER = r"(?P<value>(?-i:[A-Z])[\w-]+|\d+)"
_NOT = r",? not (?P<wrong>[\w'’ -]{1,40})"
_FORMS = [
    re.compile(form + r"[.!]*$", re.I)
    for form in (
        rf"\bI meant,? (?:to (?:say|write|type) )?{_WORDS}(?:{_NOT})?",
        rf"\b(?:sorry|oops|no|wait),? I mean {_WORDS}(?:{_NOT})?",
        rf"\bI mean,? {_NAME_OR_NUMBER}(?:{_NOT})?",
        rf"\b(?:it['’]?s|it is|that['’]s|should be) {_WORDS}{_NOT}",
        rf"\b(?:no,? wait|typo|correction|make that)[,:]? (?:it['’]?s )?{_NAME_OR_NUMBER}",
        rf"^(?:sorry|oops|no|actually)[,:]? it['’]?s (?:actually |spelled )?{_NAME_OR_NUMBER}",
        rf"^\*{_WORDS}",
    )
]
_NO_VALUE = (
    lexicon.NON_ANSWERS | lexicon.ADVERBS | lexicon.POINTERS | lexicon.POSSESSIVES | lexicon.PREPOSITIONS | {"i", "the"}
)


@dataclass(frozen=True)
class Correction:
    value: str
    quote: str
    wrong: str
    """The value that it replaces, if that is named."""

    def fits(self, earlier: str) -> bool:
        if self.wrong:
            return fold(self.wrong) == fold(earlier)
        return _shape(self.value) == _shape(earlier)


def find(sentence: str) -> Correction | None:
    for form in _FORMS:
        if (found := form.search(sentence)) and re.split(r"[ '’]", found["value"].lower())[0] not in _NO_VALUE:
            quote = sentence[found.start() : found.end("value")]
            return Correction(found["value"], quote, found.groupdict().get("wrong") or "")
    return None


def _shape(value: str) -> tuple[bool, bool]:
    return value[0].isupper(), value[0].isdigit()
