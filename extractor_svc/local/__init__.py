"""The extractor that needs no LLM: the trained reader marks the values, and rules make proposals of them."""

import asyncio
from dataclasses import dataclass, replace

from extractor_svc.adding_up import add_up
from extractor_svc.local.events import events_told
from extractor_svc.local.notes import read_notes
from extractor_svc.local.passages import turns_of
from extractor_svc.local.proposing import Proposer
from extractor_svc.proposals import Batch, Extraction, Extractor
from language.answers import is_no
from language.reader.labels import Ending
from language.reader.tagger import Passage, Reader


class LocalExtractor:
    def __init__(self) -> None:
        self._reader = Reader()

    async def extract(self, batch: Batch) -> Extraction:
        if batch.never_learn:  # it can't tell what the tenant forbids
            new = (each.seq for each in batch.messages if each.is_new and each.role == "user")
            return Extraction(unread=frozenset(new))
        return await asyncio.to_thread(self.read, batch)

    def read(self, batch: Batch) -> Extraction:
        if batch.are_notes:
            return read_notes(replace(batch, are_notes=False), self.read)
        turns = turns_of(batch)
        passages = [passage for turn in turns for _, passage in turn.passages]
        statements = [Passage(turn.answered[0]) for turn in turns if turn.answered]
        found, confirmed = iter(self._reader.read(passages)), iter(self._reader.read(statements))
        proposer = Proposer(batch)
        for turn in turns:
            spans = [span.moved(start) for start, _ in turn.passages for span in next(found)]
            if answered := turn.answered:
                ending: Ending = "named" if is_no(turn.message.text) else ""
                asked = [each.moved(answered[1]) for each in next(confirmed) if not each.ending]
                spans = [each for each in spans if each.source == "message"]
                spans += (replace(each, source="question", ending=ending) for each in asked if each.start >= 0)
            proposer.take(turn, spans)
        return Extraction(add_up(proposer.proposals, batch), names=proposer.names, events=events_told(batch))


@dataclass(frozen=True)
class WithFallback:
    """A model's reading, with the local one of the messages that the model refused."""

    model: Extractor
    local: LocalExtractor

    async def extract(self, batch: Batch) -> Extraction:
        theirs = await self.model.extract(batch)
        if not theirs.refused or batch.never_learn:
            return theirs
        messages = [replace(each, is_new=each.seq in theirs.refused) for each in batch.messages]
        whole = theirs + await self.local.extract(replace(batch, messages=messages))
        return replace(whole, proposals=sorted(whole.proposals, key=lambda each: each.seq))


@dataclass(frozen=True)
class AheadOfModel:
    """The quick pass, where a model reads later. People and events are left to it, as they are never withdrawn."""

    local: LocalExtractor

    async def extract(self, batch: Batch) -> Extraction:
        found = await self.local.extract(batch)
        holders = {each.subject for each in found.proposals}
        return Extraction(found.proposals, names=[each for each in found.names if each.name in holders])
