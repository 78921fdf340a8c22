"""Embeds with an OpenAI-compatible endpoint. Its failures are put in words that quote no one."""

import time
from collections.abc import Sequence

import numpy as np
import openai

from svc_kit.providers import ProviderOutage, is_outage, may_be_about_the_text, own_words, retry_after
from svc_kit.settings import PREFIX
from svc_kit.telemetry.logs import log
from tiermem.errors import Unavailable
from tiermem.v1.errors_pb2 import ErrorReason
from vector_svc.embedding import Vectors, unit_rows

_INPUTS_A_CALL = 10  # the most that some providers take
_MOST_CHARACTERS = 2000  # endpoints refuse a text that is too long, where a local model stops reading
_SHORTEST_TO_CUT = 200
_TIMEOUT = 20.0


class RemoteEmbedder:
    texts_a_step = _INPUTS_A_CALL

    def __init__(self, model: str, base_url: str, api_key: str | None) -> None:
        self.identity = f"endpoint {model}"
        self._model, self._key = model, api_key or ""
        self._away_until = 0.0
        # A search has no time for retries, and a job has retries of its own.
        self._client = openai.OpenAI(base_url=base_url, api_key=api_key or "unset", timeout=_TIMEOUT, max_retries=0)

    def encode(self, texts: Sequence[str], hurry: bool = False) -> Vectors:
        if (wait := self._away_until - time.monotonic()) > 0:
            raise ProviderOutage("The embedder has asked for a pause. Try again later.", retry_after=wait)
        inputs = [text[:_MOST_CHARACTERS] or " " for text in texts]
        try:
            parts = [
                self._ask_around_refusals(inputs[at : at + _INPUTS_A_CALL])
                for at in range(0, len(inputs), _INPUTS_A_CALL)
            ]
            return unit_rows(np.concatenate(parts)) if parts else np.empty((0, 0), np.float32)
        except openai.APIConnectionError:
            raise Unavailable(f"The embedder did not answer. Check {PREFIX}EMBEDDING_BASE_URL.") from None
        except openai.APIStatusError as error:
            problem = f"The embedder answered with status {error.status_code}."
            said = own_words(error.body, texts, self._key)
            if is_outage(error.status_code):
                wait = retry_after(error.response.headers)
                self._away_until = time.monotonic() + wait
                raise ProviderOutage(f"{problem} Try again shortly.{said}", retry_after=wait) from None
            raise _needs_operator(f"{problem} Check {PREFIX}EMBEDDING_MODEL, _BASE_URL and _API_KEY.{said}") from None
        except (openai.OpenAIError, AttributeError, TypeError, ValueError):  # the SDK checks no shapes
            raise _needs_operator(f"The embedder sent no usable vectors. Check {PREFIX}EMBEDDING_BASE_URL.") from None

    def close(self) -> None:
        self._client.close()

    def _ask_around_refusals(self, inputs: list[str]) -> Vectors:
        """A text that is too long is read by its start. One that a filter refuses gets a vector near nothing."""
        try:
            return self._ask(inputs)
        except openai.APIStatusError as error:
            if not may_be_about_the_text(error.status_code):
                raise
            said = own_words(error.body, inputs, self._key)
        harmless = self._ask(["Good morning."])  # if this fails too, the fault is in the settings, and in no text
        if len(inputs) > 1:
            return np.concatenate([self._ask_around_refusals([text]) for text in inputs])
        if len(inputs[0]) > _SHORTEST_TO_CUT:
            return self._ask_around_refusals([inputs[0][: len(inputs[0]) // 2]])
        log.warning("the embedder refused a text, which is found by its words alone", error=said.strip())
        return np.zeros_like(harmless)

    def _ask(self, inputs: list[str]) -> Vectors:
        reply = self._client.embeddings.create(model=self._model, input=inputs, encoding_format="float")
        rows = sorted(reply.data, key=lambda row: row.index or 0)  # some leave out an index of 0
        vectors = np.array([row.embedding for row in rows], np.float32)
        if vectors.ndim != 2 or len(vectors) != len(inputs) or not vectors.size or not np.isfinite(vectors).all():
            raise ValueError("not one vector for each text")
        return vectors


def _needs_operator(message: str) -> Unavailable:
    return Unavailable(message, reason=ErrorReason.ERROR_REASON_MODEL_FAILED)
