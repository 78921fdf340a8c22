"""Proposes facts from the sentences of a batch that are not Chinese.

`framing` finds the sentences and who speaks in them, `parser` tags those that could hold a fact, `clauses` cuts them
up, `statements` matches each clause against `patterns`, and `message` makes proposals of the result.
"""

import re
from dataclasses import dataclass

from extractor_svc.proposals import Batch, Proposal, Said
from extractor_svc.rules.english import answers, framing
from extractor_svc.rules.english.message import Conversation, MessageReader
from extractor_svc.rules.english.parser import Parser, Words

MAX_SENTENCES = 60
"""Of one message, that are parsed."""

# Only a sentence with one of these signs is parsed.
_MAY_STATE = re.compile(
    r"""
    (?<!\bdo\ )(?<!\bcan\ )(?<!\bshould\ )(?<!\bcould\ ) \b(?:i|im|ive|we)\b  # but "how do I" only asks
    | \b(?:he|she|hes|shes)\b
    | \b(?:my|our|his|her)\b .* (?:\b(?:is|are|has|died)\b | \ws\b)  # a verb, or what may be one
    | ^\W*(?:my|our|his|her|as\ an?|being)\b
    | \b(?:calls?|gives?|makes?|address)\ me\b | \b(?:is|are|not|longer|one\ of)\ my\b | \bhere\W*(?:,|$)
    | \b(?:allergic|lives|works|loves|likes|hates|enjoys|moved|based\ in|living\ in|originally|born|budget|birthday)\b
    | \b(?:name['’]s|fan\ of|home\ is|sorry|oops|typo|actually)\b
    | ^(?:hi|hello|hey|good)\b .* \b(?:this\ is|it['’]?s)\b
    """,
    re.I | re.X,
)
_STARTS_WITH_NAME = re.compile(
    r"(?!(?:What|Who|Where|When|Why|How|It|This|That|There|Here)\b)[A-Z][a-z]+ (?:is|has|can|does)"
)


@dataclass(frozen=True)
class _Turn:
    message: Said
    sentences: list[framing.Sentence]
    question: str
    """What the assistant has just asked, if the message opens with what could be a short answer."""


def propose(batch: Batch, parser: Parser) -> list[Proposal]:
    turns = _turns(batch)
    parsed: dict[str, Words] = {}

    def parse(texts: list[str]) -> None:
        distinct = [text for text in dict.fromkeys(texts) if text and text not in parsed]
        parsed.update(zip(distinct, parser.parse(distinct), strict=True))

    parse([text for turn in turns for text in (turn.question, *_worth_parsing(turn))])
    replies = {
        turn.message.seq: answer
        for turn in turns
        if turn.question and (answer := answers.complete(turn.question, parsed[turn.question], turn.sentences[0].text))
    }
    parse([answer.statement for answer in replies.values()])

    conversation = Conversation(batch)
    proposals: list[Proposal] = []
    for turn in turns:
        reader = MessageReader(turn.message, conversation)
        if answer := replies.get(turn.message.seq):
            reader.read_answer(answer, parsed[answer.statement])
        for sentence in turn.sentences:
            reader.read(sentence, parsed.get(sentence.text, ()))
        found = reader.finish()
        if turn.message.is_new:
            proposals += found
    return proposals


def framed(batch: Batch) -> list[tuple[Said, list[framing.Sentence]]]:
    """The user's messages, each with its sentences."""
    return [(turn.message, turn.sentences) for turn in _turns(batch)]


def _turns(batch: Batch) -> list[_Turn]:
    turns = []
    acting = handed_over = False
    reply = ""
    for message in batch.messages:
        if message.role != "user":
            reply = message.text
            continue
        framed = framing.frame(message.text, acting=acting, handed_over=handed_over or framing.asks_for_text(reply))
        first = framed.sentences[0] if framed.sentences else None
        answering = (
            first and first.claimed and answers.is_short(first.text) and message.text.lstrip().startswith(first.text)
        )
        turns.append(_Turn(message, framed.sentences, answers.last_question(reply) if answering else ""))
        acting, handed_over, reply = framed.acting, framed.hands_over_next, ""
    return turns


def _worth_parsing(turn: _Turn) -> list[str]:
    texts = (sentence.text for sentence in turn.sentences)
    return [text for text in texts if _MAY_STATE.search(text) or _STARTS_WITH_NAME.match(text)][:MAX_SENTENCES]
