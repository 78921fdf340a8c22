"""The extractor that needs no LLM. Each language reads its own sentences of a message.

English is read with spaCy's parser and Chinese with rjieba's tags, clause by clause. The patterns are data, in each
language's `patterns.py` and `lexicon.py`.
"""

import asyncio
from pathlib import Path

from extractor_svc.adding_up import add_up
from extractor_svc.proposals import Batch, Extraction
from extractor_svc.rules import chinese, english
from extractor_svc.rules.english.parser import Parser


class RulesExtractor:
    def __init__(self, cache_dir: Path) -> None:
        self._parser = Parser(cache_dir)

    def warm_up(self) -> None:
        """Fetch and load the parser, which the first extraction otherwise waits for. Blocks."""
        self._parser.load()

    async def extract(self, batch: Batch) -> Extraction:
        return await asyncio.to_thread(self._read, batch)

    def _read(self, batch: Batch) -> Extraction:
        proposals = english.propose(batch, self._parser)
        for previous, message in zip((None, *batch.messages), batch.messages, strict=False):
            if message.is_new and message.role == "user":
                proposals += chinese.propose(message, previous, batch.vocabulary)
        return Extraction(add_up(sorted(dict.fromkeys(proposals), key=lambda proposal: proposal.seq), batch))
