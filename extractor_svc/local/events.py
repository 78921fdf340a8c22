"""The events that the user tells of in their own voice, and not in a quotation or a role-play."""

from extractor_svc.proposals import Batch, Said, Told
from language.events import events_in
from language.sentences import sentences_in
from language.voice import Voice

_LONGEST = 600  # characters


def events_told(batch: Batch) -> list[Told]:
    return [Told(said.seq, event) for said, sentence in _claims(batch) for event in events_in(sentence, said.day)]


def _claims(batch: Batch) -> list[tuple[Said, str]]:
    """Each is a sentence of a new message, or the start of one."""
    claims, voice, reply = [], Voice(), ""
    for message in batch.messages:
        if message.role != "user":
            reply = message.text
            continue
        is_borrowed = bytearray(len(message.text))
        for start, end in voice.borrowed(message.text, reply):
            is_borrowed[start:end] = b"\1" * len(is_borrowed[start:end])
        for start, end in sentences_in(message.text) if message.is_new else ():
            text = message.text[start : end if (first := is_borrowed.find(1, start, end)) < 0 else first]
            if 0 < len(text) <= _LONGEST:
                claims.append((message, text))
        reply = ""
    return claims
