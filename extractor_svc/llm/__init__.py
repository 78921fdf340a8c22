"""The extractor that asks a model: once for a batch, unless the batch is too long for one prompt or one answer."""

import time
from dataclasses import replace
from datetime import UTC, datetime

from extractor_svc.adding_up import add_up
from extractor_svc.llm import answer, prompt
from extractor_svc.llm.pages import Page, halves, is_source, pages_of, two_parts
from extractor_svc.llm.sizes import Sizes
from extractor_svc.proposals import Batch, Extraction, Proposal, Said
from svc_kit.llm.client import CutOff, ModelClient, ModelFailed, ModelOutage
from svc_kit.llm.json_model import JsonModel
from svc_kit.providers import may_be_about_the_text
from svc_kit.telemetry.logs import log

_HARMLESS = Said(0, "user", "Good morning.", datetime(2025, 1, 1, tzinfo=UTC))


class LlmExtractor:
    def __init__(self, client: ModelClient, sizes: Sizes) -> None:
        self._model = JsonModel(client)
        self._sizes = sizes
        self._away_until = 0.0

    async def extract(self, batch: Batch) -> Extraction:
        """All that the batch holds, but for the messages that the model refuses, or `ModelFailed`: never a part.

        The summary is empty if it has not changed.
        """
        proposals: list[Proposal] = []
        refused: set[int] = set()
        summary, is_set_up_right = "", False
        waiting = pages_of(batch.messages, self._sizes.page_bytes)
        while waiting:
            page = waiting.pop(0)
            try:
                found = await self._read_or_read_bare(page, replace(batch, summary=summary or batch.summary))
            except ModelFailed as failure:
                smaller = halves(page)
                if not (may_be_about_the_text(failure.status) or (isinstance(failure, CutOff) and smaller)):
                    raise
                if not is_set_up_right:  # if this fails too, the fault is in the settings, and in no message
                    await self._read([_HARMLESS], Batch([_HARMLESS], batch.vocabulary))
                    is_set_up_right = True
                if smaller := smaller or two_parts(page):
                    waiting[:0] = smaller
                else:
                    log.warning("the model refused a message", error=failure.message)
                    refused.update(passage.seq for passage in page if is_source(passage))
                continue
            if len(found.proposals) >= self._sizes.facts and (smaller := halves(page) or two_parts(page)):
                waiting[:0] = smaller  # the answer was full, so the model may have had more to say
                continue
            proposals += found.proposals
            summary = found.summary or summary
        return Extraction(list(dict.fromkeys(add_up(proposals, batch))), summary, refused=frozenset(refused))

    async def _read_or_read_bare(self, page: Page, batch: Batch) -> Extraction:
        """What the model refuses may be an earlier message, a known fact or the summary, and not the new message."""
        try:
            return await self._read(page, batch)
        except ModelFailed as failure:
            new = [passage for passage in page if is_source(passage)]
            is_bare = len(page) == 1 and not (batch.known or batch.summary)
            if not may_be_about_the_text(failure.status) or len(new) > 1 or is_bare:
                raise
        return replace(await self._read(new, replace(batch, known=(), summary="")), summary="")

    async def _read(self, page: Page, batch: Batch) -> Extraction:
        if (wait := self._away_until - time.monotonic()) > 0:  # or other users' jobs would go on asking
            raise ModelOutage("has asked for a pause. Try again later", retry_after=wait)
        data = prompt.data(page, batch, self._sizes.known_bytes)
        try:
            reply = await self._model.ask(prompt.instructions(batch.vocabulary), data, answer.schema(self._sizes.facts))
        except ModelOutage as outage:
            self._away_until = time.monotonic() + outage.retry_after
            raise
        return answer.read(reply, page, batch)
