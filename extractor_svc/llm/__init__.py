"""The extractor that asks a model: once for a batch, unless the batch is too long for one prompt or one answer."""

from dataclasses import replace
from datetime import UTC, datetime

from extractor_svc.adding_up import add_up
from extractor_svc.llm import answer, prompt, shape
from extractor_svc.llm.pages import Page, halves, is_source, pages_of, two_parts
from extractor_svc.llm.sizes import Sizes
from extractor_svc.proposals import Batch, Extraction, Said
from svc_kit.llm.client import CutOff, ModelClient, ModelFailed
from svc_kit.llm.json_model import JsonModel
from svc_kit.providers import HARMLESS_TEXT, Pause, may_be_about_the_text
from svc_kit.telemetry.logs import log

_HARMLESS = Said(0, "user", HARMLESS_TEXT, datetime(2025, 1, 1, tzinfo=UTC))


class LlmExtractor:
    def __init__(self, client: ModelClient, context_tokens: int) -> None:
        self._model = JsonModel(client)
        self._context_tokens = context_tokens
        self._pause = Pause("The model")

    async def extract(self, batch: Batch) -> Extraction:
        """All that the batch holds, but for the messages that the model refuses, or `ModelFailed`: never a part.

        The summary is empty if it has not changed.
        """
        sizes = Sizes.within(self._context_tokens, prompt.instructions(batch))
        whole, is_set_up_right = Extraction(), False
        waiting = pages_of(batch.messages, sizes.page_bytes)
        while waiting:
            page, known = waiting.pop(0), [*answer.as_known(whole.proposals), *batch.known]
            so_far = replace(batch, known=known, summary=whole.summary or batch.summary)
            try:
                found = await self._read_or_read_bare(page, so_far, sizes)
            except ModelFailed as failure:
                smaller = halves(page)
                if not (may_be_about_the_text(failure.status) or (isinstance(failure, CutOff) and smaller)):
                    raise
                if not is_set_up_right:  # if this fails too, the fault is in the settings, and in no message
                    await self._read([_HARMLESS], replace(batch, known=(), summary=""), sizes)
                    is_set_up_right = True
                if smaller := smaller or two_parts(page):
                    waiting[:0] = smaller
                else:
                    log.warning("the model refused a message", error=failure.message)
                    whole += Extraction(refused=frozenset(passage.seq for passage in page if is_source(passage)))
                continue
            is_full = max(map(len, (found.proposals, found.names, found.events))) >= sizes.entries
            if is_full and (smaller := halves(page) or two_parts(page)):
                waiting[:0] = smaller  # the model may have had more to say
            else:
                whole += found
        return replace(whole, proposals=list(dict.fromkeys(add_up(whole.proposals, batch))))

    async def _read_or_read_bare(self, page: Page, batch: Batch, sizes: Sizes) -> Extraction:
        """What the model refuses may be an earlier message, a known fact or the summary, and not the new message."""
        try:
            return await self._read(page, batch, sizes)
        except ModelFailed as failure:
            new = [passage for passage in page if is_source(passage)]
            is_bare = len(page) == 1 and not (batch.known or batch.summary)
            if not may_be_about_the_text(failure.status) or len(new) > 1 or is_bare:
                raise
        return replace(await self._read(new, replace(batch, known=(), summary=""), sizes), summary="")

    async def _read(self, page: Page, batch: Batch, sizes: Sizes) -> Extraction:
        data = prompt.data(page, batch, sizes.known_bytes)
        with self._pause.obeyed():
            reply = await self._model.ask(prompt.instructions(batch), data, shape.schema(sizes.entries))
        return answer.read(shape.parse(reply), page, batch)
