"""The extractor that asks a model: once for a batch, unless the batch is too long for one prompt or one answer."""

from dataclasses import replace

from extractor_svc.adding_up import add_up
from extractor_svc.llm import answer, prompt
from extractor_svc.llm.pages import Page, halves, pages_of
from extractor_svc.proposals import Batch, Extraction, Proposal
from svc_kit.llm.client import ModelClient
from svc_kit.llm.json_model import JsonModel


class LlmExtractor:
    def __init__(self, client: ModelClient, facts_per_answer: int = 30) -> None:
        self._model = JsonModel(client)
        self._facts_per_answer = facts_per_answer

    async def extract(self, batch: Batch) -> Extraction:
        """All that the batch holds, or `ModelFailed`: never a part. The summary is empty if it has not changed."""
        proposals: list[Proposal] = []
        summary = ""
        waiting = pages_of(batch.messages)
        while waiting:
            page = waiting.pop(0)
            found = await self._read(page, replace(batch, summary=summary or batch.summary))
            if len(found.proposals) >= self._facts_per_answer and (smaller := halves(page)):
                waiting[:0] = smaller  # the answer was full, so the model may have had more to say
                continue
            proposals += found.proposals
            summary = found.summary or summary
        return Extraction(list(dict.fromkeys(add_up(proposals, batch))), summary)

    async def _read(self, page: Page, batch: Batch) -> Extraction:
        reply = await self._model.ask(
            prompt.instructions(batch.vocabulary), prompt.data(page, batch), answer.schema(self._facts_per_answer)
        )
        return answer.read(reply, page, batch)
