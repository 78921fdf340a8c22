"""The extractor that needs no LLM: the trained reader marks the values, and rules make proposals of them."""

import asyncio
from dataclasses import dataclass, replace

from extractor_svc.adding_up import add_up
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
        return await asyncio.to_thread(self.read, batch)

    def read(self, batch: Batch) -> Extraction:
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
        return Extraction(add_up(proposer.proposals, batch), names=proposer.names)


@dataclass(frozen=True)
class WithNames:
    """Another extractor's facts, with the reader's people, and its facts from the messages that were refused."""

    extractor: Extractor
    local: LocalExtractor

    async def extract(self, batch: Batch) -> Extraction:
        theirs, ours = await self.extractor.extract(batch), await self.local.extract(batch)
        proposals = [*theirs.proposals, *(each for each in ours.proposals if each.seq in theirs.refused)]
        if theirs.refused:
            proposals.sort(key=lambda each: each.seq)
        return replace(theirs, proposals=proposals, names=ours.names)
