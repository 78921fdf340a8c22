"""Cuts the user's messages into the passages that the reader is given."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from extractor_svc.proposals import Batch, Said
from language.answers import as_statement, is_no, is_yes
from language.en import voice as en
from language.phrases import in_any
from language.reader.tagger import Passage
from language.sentences import sentences_in
from language.stems import search_form
from language.text import size_of
from language.voice import Stretch, Voice
from language.zh import voice as zh

MOST_PASSAGES = 12
"""Of one message. Of more, those in the first person are read, from both ends."""
_PASSAGE_SIZE, _SHORT_SIZE = 320, 70  # in Latin characters, of which a Chinese one counts as three
_ANSWER_SIZE, _CAPTION_SIZE = 30, 200
_ASKS_OF_A_THING = in_any(en, zh)("ASKS_OF_A_THING")
_SECRET = re.compile(r"\[REDACTED:\w+\]")
_QUESTION_CHARACTERS = 300  # at the end of a reply
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|my|we|our)\b|我", re.IGNORECASE)
_BREAKS = (
    re.compile(r"(?:[.!?]\s|[。！？\n])\s*"),
    re.compile(r"[,;]\s|[，；]"),
    re.compile(r"\s"),
)
_QUESTION = re.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+(?:[?？]|(?<=[吗呢])(?=\W|$))")


@dataclass(frozen=True)
class Turn:
    message: Said
    question: str
    """The last that the assistant asked before it."""
    passages: list[tuple[int, Passage]]
    """Each with its place in the message."""
    borrowed: list[Stretch]
    """What the user does not say as themselves."""

    @property
    def answered(self) -> tuple[str, int] | None:
        """The question as a statement, if the message says yes or no to it. The reader is far surer of statements."""
        text = self.message.text[:_SHORT_SIZE]
        return as_statement(self.question) if is_yes(text) or is_no(text) else None


def turns_of(batch: Batch) -> list[Turn]:
    """A turn for each new message of the user's, and for the one before, whose people they may refer to."""
    asked = [message for message in batch.messages if message.role == "user"]
    wanted = {each.seq for at, each in enumerate(asked) if any(later.is_new for later in asked[at : at + 2])}
    turns, voice, earlier, reply = [], Voice(), None, ""
    for message in batch.messages:
        if message.role != "user":
            reply = message.text
            continue
        borrowed = voice.borrowed(message.text, reply)
        if message.seq in wanted:
            question = "".join(_QUESTION.findall(reply[-_QUESTION_CHARACTERS:])[-1:]).strip()
            before = earlier.text if earlier and earlier.name == message.name else ""
            text = _SECRET.sub(lambda marker: " " * len(marker[0]), message.text)
            passages = [
                (start, Passage(text[start:end]))
                for start, end in _stretches(message.text)
                if not any(left <= start and end <= right for left, right in borrowed)
            ]
            if passages and (question or before) and size_of(message.text) <= _SHORT_SIZE:
                # A whole statement is read alone too, since what came before may distract as well as explain.
                is_answer = question and size_of(text) <= _ANSWER_SIZE and not _FIRST_PERSON.search(text)
                passages = [(0, Passage(text, question, before)), *([] if is_answer else passages)]
            if passages and (statement := _before_a_question_about_a_thing(text)):
                passages.append((0, Passage(statement)))
            turns.append(Turn(message, question, passages, borrowed))
        earlier, reply = message, ""
    return turns


def _before_a_question_about_a_thing(text: str) -> str:
    """The reader takes "What is this?" to mean that the words before it are pasted. Mostly it comes with a photo."""
    start = max((start for start, _ in sentences_in(text)), default=0) if size_of(text) <= _CAPTION_SIZE else 0
    return text[:start].rstrip() if start and _ASKS_OF_A_THING.match(search_form(text[start:]).strip()) else ""


def _stretches(text: str) -> list[Stretch]:
    stretches = list(_cut(text))
    if len(stretches) <= MOST_PASSAGES:
        return stretches
    own = [each for each in stretches if _FIRST_PERSON.search(text, *each) or each in (stretches[0], stretches[-1])]
    return own if len(own) <= MOST_PASSAGES else own[: MOST_PASSAGES // 2] + own[-MOST_PASSAGES // 2 :]


def _cut(text: str) -> Iterator[Stretch]:
    """At the last end of a sentence that fits, or else of a clause, or else of a word."""
    start = 0
    while start < len(text):
        window = text[start : start + _PASSAGE_SIZE]
        window = window[: _PASSAGE_SIZE * len(window) // size_of(window)]
        size = len(window)
        if start + size < len(text):
            ends = ([found.end() for found in each.finditer(window, size // 3)] for each in _BREAKS)
            size = next((each[-1] for each in ends if each), size)
        if window[:size].strip():
            yield start, start + size
        start += size
