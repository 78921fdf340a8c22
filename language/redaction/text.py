"""Runs the finders over a text, and puts a marker in place of each secret."""

from language.redaction.answers import Question, find_answer, might_answer, question_in
from language.redaction.keys import find_keys
from language.redaction.labelled import find_labelled
from language.redaction.numbers import find_numbers
from language.redaction.shadow import Secret, Shadow, marker, shadow_of

# A marker changes what stands beside its neighbours, so the result is read again until nothing more is found.
# The second reading nearly always ends it; the limit keeps time linear whatever the text.
_MOST_READINGS = 8


def redact(text: str, asked: str = "") -> str:
    """The text with each secret replaced by `[REDACTED:kind]`. Redacting the result changes nothing.

    `asked` is the message before, by which a bare "739204" is known for a one-time code.
    """
    shadow = shadow_of(text)
    return _redact(text, shadow, question_in(asked) if asked and might_answer(shadow) else None)


def redact_answer(text: str, question: Question | None) -> str:
    return _redact(text, shadow_of(text), question)


def _redact(text: str, shadow: Shadow, question: Question | None) -> str:
    for _ in range(_MOST_READINGS):
        secrets = [
            *find_keys(shadow.cased),
            *find_labelled(shadow),
            *find_numbers(shadow.lower, question.about if question and question.direct else None),
            *(find_answer(shadow, question) if question else ()),
        ]
        if not secrets:
            break
        text = _replace(text, secrets)
        shadow = shadow_of(text)
    return text


def _replace(text: str, secrets: list[Secret]) -> str:
    """Secrets that overlap share one marker, of the first one's kind."""
    pieces = []
    done = 0
    for secret in sorted(secrets, key=lambda secret: secret.start):
        if secret.start >= done:
            pieces += [text[done : secret.start], marker(secret.kind)]
        done = max(done, secret.end)
    return "".join(pieces) + text[done:]
