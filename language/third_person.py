"""Puts a note about the user into their own mouth, since that is how the reader has learned to read."""

from language.en import third_person as en
from language.sentences import sentences_in
from language.zh import third_person as zh


def in_first_person(note: str) -> str:
    return " ".join(
        zh.in_first_person(en.in_first_person(note[start:end].strip())) for start, end in sentences_in(note)
    )
