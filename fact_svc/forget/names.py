"""The clue for a value that gives its fact away wherever it stands."""

import re

from fact_svc.forget.sentences import Text
from language import topics
from language.phrases import any_of, literal, whole
from language.plurals import plurals, singular
from language.stems import search_form
from language.text import has_han
from language.words import tokens


class Name:
    """A name, place, employer, illness or drug, with the shorter forms that people use for it."""

    def __init__(self, value: str, predicate: str = "name", *, shortens: bool = True) -> None:
        self.predicate, plain = predicate, " ".join(search_form(value).split())
        forms = _forms_of(value, plain, predicate)
        # One word of a longer name may be an ordinary one, as in "sleep apnea", so
        # it counts only where it is used as a name.
        is_long = shortens and predicate != "pet" and " " in plain and not has_han(plain)
        self._short = _telling_parts(plain)[: 3 if predicate == "health" else 1] if is_long else []
        forms = [form for form in forms if len(form) >= (2 if has_han(form) else 3) and not form.isdigit()]
        # "Epileptic" tells of epilepsy.
        stems = [form[: max(6, len(form) - 3)] for form in forms if predicate == "health" and len(form) > 6]
        stems = [stem for stem in stems if stem.isascii() and stem.isalpha()]
        spellings = {each for form in forms for each in (form, singular(form), *plurals(form))}
        self.needles = [*spellings, *stems, *self._short]
        self._pattern = re.compile(whole(any_of([*map(literal, spellings), *(f"{s}[a-z]*" for s in stems), "(?!)"])))

    def found_in(self, sentence: Text, message: Text) -> bool:
        for found in self._pattern.finditer(sentence.plain):
            if sentence.plain.endswith("new ", 0, found.start()) and self.predicate in ("city", "hometown"):
                continue  # York is not New York
            if found[0] not in topics.EVERYDAY_NAMES or _is_a_name(found[0], found.start(), sentence):
                return True
        return any(
            _is_a_name(word, found.start(), sentence, is_an_illness=self.predicate == "health")
            for word in self._short
            for found in re.finditer(whole(literal(word)), sentence.plain)
        )


def _forms_of(value: str, plain: str, predicate: str) -> list[str]:
    if predicate == "pet":  # "dog called Biscuit" is told by "Biscuit", and not by any dog
        if named := re.search(r"(?:called|named|叫)\s*(.+)", plain):
            return [named[1]]
        return _telling_parts(plain) if has_han(plain) else [search_form(w) for w in value.split()[1:] if w.istitle()]
    if has_han(plain):
        return [plain, *_telling_parts(plain)]
    return [plain, *(each for each in _telling_parts(plain) if predicate == "health" and topics.MEDICAL.search(each))]


def _telling_parts(plain: str) -> list[str]:
    """ "Bipolar" of "bipolar disorder", and 远航 of 远航科技."""
    if has_han(plain):
        generic = sorted(filter(has_han, topics.GENERIC), key=len, reverse=True)
        return [part for part in re.split(f"^叫|{'|'.join(generic)}|\\W", plain) if len(part) > 1]
    return [word for word in tokens(plain) if word not in topics.GENERIC and len(word) > 2 and word.isalpha()]


def _is_a_name(word: str, position: int, sentence: Text, *, is_an_illness: bool = False) -> bool:
    before = "".join(sentence.plain[:position].split()[-1:])
    if is_an_illness:
        return topics.speaks_of_user(before, by_user=sentence.by_user)
    opens_a_phrase = not before and topics.FOLLOWS_A_VERB.match(sentence.plain, position + len(word) + 1)  # "Will it…"
    is_capitalised = re.search(rf"\b{re.escape(word.capitalize())}\b", sentence.words) and not opens_a_phrase
    return bool(is_capitalised or topics.LEADS_TO_A_NAME.fullmatch(before))
