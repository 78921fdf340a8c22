"""How a fact reads as a sentence."""

from language.text import has_han, language_of
from svc_kit.memory.vocabulary import ME, Predicate


def sentence(subject: str, predicate: Predicate, value: str, excerpt: str) -> str:
    english, chinese = sentences(subject, predicate, value)
    return chinese if has_han(value) or language_of(excerpt) == "zh" else english


def sentences(subject: str, predicate: Predicate, value: str) -> tuple[str, str]:
    english, chinese = ("The user", "用户") if subject == ME else (subject, subject)
    return f"{english} {predicate.en} {value}", f"{chinese}{predicate.zh}{value}"
