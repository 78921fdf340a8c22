"""What "remember this" does to a batch: its object is read as a claim, and is kept even if no predicate fits."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extractor_svc.gate import MAX_VALUE_CHARACTERS, judge
from extractor_svc.proposals import Batch, Proposal
from language.asides import is_aside
from language.commands.finding import MOST_REQUESTS, commands_in, find_command
from language.commands.tasks import is_for_the_task
from language.text import fold
from svc_kit.memory.vocabulary import ME, NOTE

_TASK_MESSAGES = 4  # how far back a story or a role-play is looked for
_COVERED = 0.6
"""If typed facts rest on less than this share of the words, the rest would be lost without a note."""


@dataclass(frozen=True)
class Request:
    seq: int
    """The message that holds the words to keep."""
    words: str


def take_requests(batch: Batch) -> tuple[Batch, list[Request]]:
    """The batch with each request put down to its object, and those objects."""
    messages, requests = list(batch.messages), []
    for position, message in enumerate(batch.messages):
        if message.role != "user" or not message.is_new:
            continue
        read, done = "", 0
        for command in commands_in(message.text)[:MOST_REQUESTS]:
            if command.action != "remember" or is_for_the_task(command, message.text, _before(batch, position)):
                continue
            before, rest, done = message.text[done : command.start], message.text[command.end :], command.end
            read += f"{before}\n{command.target}\n"
            if command.target or not is_aside(before):
                requests.append(Request(message.seq, command.target or before.strip(" \n,，")))
            elif not is_aside(rest):  # "Remember this. The key is under the pot."
                requests.append(Request(message.seq, rest.strip()))
            elif earlier := [n for n in range(position) if messages[n].role == "user"]:
                meant = messages[earlier[-1]] = replace(messages[earlier[-1]], is_new=True)
                if not find_command(meant.text):
                    requests.append(Request(meant.seq, meant.text.strip()))
        messages[position] = replace(message, text=(read + message.text[done:]).strip())
    return replace(batch, messages=messages), requests


def _before(batch: Batch, position: int) -> list[str]:
    return [each.text for each in batch.messages[max(position - _TASK_MESSAGES, 0) : position] if each.role == "user"]


def honour(proposals: Sequence[Proposal], requests: Sequence[Request], batch: Batch) -> list[Proposal]:
    honoured = list(proposals)
    for request in dict.fromkeys(requests):
        words, quotes = fold(request.words), set()
        for position, proposal in enumerate(proposals):
            quote = fold(proposal.quote)
            if proposal.seq != request.seq or not (quote in words or words in quote):
                continue
            # Something over or passing is kept as it was put, in a note: it must not replace a value that holds.
            asked = replace(proposal, requested=True)
            if proposal.lasting and judge(asked, batch, threshold=0).outcome == "keep":
                honoured[position] = asked
                quotes.add(quote)
        if sum(map(len, quotes)) < _COVERED * len(words):
            honoured += _notes(request)
    return honoured


def _notes(request: Request) -> list[Proposal]:
    parts = textwrap.wrap(request.words.rstrip(".。"), MAX_VALUE_CHARACTERS, break_on_hyphens=False)
    return [Proposal(request.seq, ME, NOTE, part, "fact", 1.0, quote=part, requested=True) for part in parts]
