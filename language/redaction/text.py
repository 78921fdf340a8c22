"""Runs the finders over a text, and puts a marker in place of each secret."""

from collections.abc import Callable
from dataclasses import dataclass

from language.redaction.answers import Question, find_answer, might_answer
from language.redaction.keys import find_keys
from language.redaction.labelled import find_labelled
from language.redaction.numbers import find_numbers
from language.redaction.shadow import Kind, Secret, marker, shadow_of
from language.redaction.unlabelled import find_unlabelled

# A marker changes what stands beside its neighbours, so the result is read again until nothing more is found.
# The second reading nearly always ends it; the limit keeps time linear whatever the text.
_MOST_READINGS = 8


def _ignore(_value: str, _kind: Kind) -> None:
    pass


@dataclass(frozen=True)
class Redactor:
    keeps_phones: bool = False
    keeps_random: bool = False
    """For a field that holds an app's ids, which look as random as any token."""

    def __call__(self, text: str) -> str:
        """The text with each secret replaced by `[REDACTED:kind]`. Redacting the result changes nothing."""
        return self.answer(text, None)

    def answer(self, text: str, question: Question | None, note: Callable[[str, Kind], None] = _ignore) -> str:
        """By the `question` before it, a bare "739204" is known for a one-time code. `note` is told of each secret."""
        for _ in range(_MOST_READINGS):
            shadow = shadow_of(text)
            question = question if question and might_answer(shadow) else None
            found = [
                *find_keys(shadow.cased),
                *find_labelled(shadow),
                *find_numbers(shadow.lower, question.about if question and question.direct else None),
                *(find_answer(shadow, question) if question else ()),
                *(() if self.keeps_random else find_unlabelled(shadow)),
            ]
            if not (secrets := [each for each in found if not (self.keeps_phones and each.kind == "phone")]):
                break
            for secret in secrets:
                note(text[secret.start : secret.end], secret.kind)
            text = replace_secrets(text, secrets)
        return text


redact = Redactor()


def redacted_id(text: str) -> str:
    """An app's id may well be random, or a long number. Only what is plainly a credential goes."""
    return replace_secrets(text, list(find_keys(shadow_of(text).cased)))


def replace_secrets(text: str, secrets: list[Secret]) -> str:
    """Secrets that overlap share one marker, of the first one's kind."""
    pieces = []
    done = 0
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if secret.start >= done:
            pieces += [text[done : secret.start], marker(secret.kind)]
        done = max(done, secret.end)
    return "".join(pieces) + text[done:]
