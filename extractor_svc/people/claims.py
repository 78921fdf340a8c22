"""The stretches of each message that the user says in their own voice, and not in a quotation or a role-play."""

from dataclasses import dataclass

from extractor_svc.proposals import Batch, Said
from language.en.voice import sentences_in
from language.text import language_of
from language.voice import Voice
from language.zh.script import simplified

_LONGEST = 600  # characters


@dataclass(frozen=True)
class Claim:
    """One sentence, or the start of one."""

    message: Said
    text: str
    plain: str
    """The same, character for character, in simplified Chinese or with straight apostrophes."""
    is_chinese: bool


def claims_in(batch: Batch) -> list[Claim]:
    """Those of the new messages."""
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
                is_chinese = language_of(text) == "zh"
                claims.append(
                    Claim(message, text, simplified(text) if is_chinese else text.replace("’", "'"), is_chinese)
                )
        reply = ""
    return claims
