"""The extractor that needs no LLM. Each language reads its own sentences of a message."""

import asyncio
from pathlib import Path

from extractor_svc.proposals import Batch, Extraction, Proposal
from extractor_svc.rules import chinese, english


class RulesExtractor:
    def __init__(self, cache_dir: Path) -> None:
        self._cache_dir = cache_dir

    def warm_up(self) -> None:
        """Fetch and load the parser, which the first extraction otherwise waits for. Blocks."""

    async def extract(self, batch: Batch) -> Extraction:
        return await asyncio.to_thread(self._read, batch)

    def _read(self, batch: Batch) -> Extraction:
        proposals: list[Proposal] = []
        for previous, message in zip((None, *batch.messages), batch.messages, strict=False):
            if message.is_new and message.role == "user":
                proposals += english.propose(message, previous, batch.vocabulary)
                proposals += chinese.propose(message, previous, batch.vocabulary)
        return Extraction(proposals)
