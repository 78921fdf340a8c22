"""Embeds with an OpenAI-compatible endpoint. Its failures are put in words that quote no one."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np
import openai

from svc_kit.providers import (
    HARMLESS_TEXT,
    Pause,
    ProviderOutage,
    is_outage,
    may_be_about_the_text,
    own_words,
    retry_after,
)
from svc_kit.settings import PREFIX
from svc_kit.telemetry.logs import log
from tiermem.errors import Unavailable
from tiermem.v1.errors_pb2 import ErrorReason
from vector_svc.embedding import NO_PREFIXES, Prefixes, Role, Vectors, unit_rows

_INPUTS_A_CALL = 10  # the most that some providers take
_MOST_CHARACTERS = 2000  # endpoints refuse a text that is too long, where a local model stops reading
_SHORTEST_TO_CUT = 200
_TIMEOUT = 20.0

_Encoding = Literal["float", "base64"]
_ENCODINGS: Sequence[_Encoding] = ("float", "base64")  # Voyage refuses the first, and some others the second


class RemoteEmbedder:
    texts_a_step = _INPUTS_A_CALL

    def __init__(self, model: str, base_url: str, api_key: str | None, prefixes: Prefixes = NO_PREFIXES) -> None:
        self.identity = prefixes.before(f"endpoint {model}", "passage")
        self._model, self._key, self._prefixes = model, api_key or "", prefixes
        self._pause = Pause("The embedder")
        self._encodings = _ENCODINGS
        # A search has no time for retries, and a job has retries of its own.
        self._client = openai.OpenAI(base_url=base_url, api_key=api_key or "unset", timeout=_TIMEOUT, max_retries=0)

    def encode(self, texts: Sequence[str], role: Role = "passage", hurry: bool = False) -> Vectors:
        inputs = [self._prefixes.before(text[:_MOST_CHARACTERS] or " ", role) for text in texts]
        with self._pause.obeyed(), self._failures(texts):
            parts = [self._ask_all(inputs[at : at + _INPUTS_A_CALL]) for at in range(0, len(inputs), _INPUTS_A_CALL)]
            return unit_rows(np.concatenate(parts)) if parts else np.empty((0, 0), np.float32)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _failures(self, texts: Sequence[str]) -> Iterator[None]:
        try:
            yield
        except openai.APIConnectionError:
            raise Unavailable(f"The embedder did not answer. Check {PREFIX}EMBEDDING_BASE_URL.") from None
        except openai.APIStatusError as error:
            problem = f"The embedder answered with status {error.status_code}."
            said = own_words(error.body, texts, self._key)
            if is_outage(error.status_code):
                wait = retry_after(error.response.headers)
                raise ProviderOutage(f"{problem} Try again shortly.{said}", retry_after=wait) from None
            raise _needs_operator(f"{problem} Check {PREFIX}EMBEDDING_MODEL, _BASE_URL and _API_KEY.{said}") from None
        except (openai.OpenAIError, AttributeError, TypeError, ValueError):  # the SDK checks no shapes
            raise _needs_operator(f"The embedder sent no usable vectors. Check {PREFIX}EMBEDDING_BASE_URL.") from None

    def _ask_all(self, inputs: list[str]) -> Vectors:
        if (vectors := self._unless_refused(inputs)) is not None:
            return vectors
        encoding, nothing = self._encodings[0], np.zeros_like(self._probe())
        if self._encodings[0] != encoding and (vectors := self._unless_refused(inputs)) is not None:
            return vectors
        return np.concatenate([self._as_much_as_it_takes(text, nothing) for text in inputs])

    def _probe(self) -> Vectors:
        """Finds an encoding that the endpoint takes. If none works, the fault is in the settings, and in no text."""
        encodings = self._encodings
        while True:
            try:
                vectors = self._ask([HARMLESS_TEXT], encodings[0])
            except openai.APIStatusError as error:
                if not (may_be_about_the_text(error.status_code) and (encodings := encodings[1:])):
                    raise
            else:
                self._encodings = encodings
                return vectors

    def _as_much_as_it_takes(self, text: str, nothing: Vectors) -> Vectors:
        """A text that is too long is read by its start. One that a filter refuses gets a vector near nothing."""
        while (vectors := self._unless_refused([text])) is None:
            if len(text) <= _SHORTEST_TO_CUT:
                log.warning("the embedder refused a text, which is found by its words alone")
                return nothing
            text = text[: len(text) // 2]
        return vectors

    def _unless_refused(self, inputs: list[str]) -> Vectors | None:
        try:
            return self._ask(inputs, self._encodings[0])
        except openai.APIStatusError as error:
            if not may_be_about_the_text(error.status_code):
                raise
            log.info("the embedder refused a call", error=own_words(error.body, inputs, self._key).strip())
            return None

    def _ask(self, inputs: list[str], encoding: _Encoding) -> Vectors:
        reply = self._client.embeddings.create(model=self._model, input=inputs, encoding_format=encoding)
        rows = sorted(reply.data, key=lambda row: row.index or 0)  # some leave out an index of 0
        vectors = np.array([_numbers(row.embedding) for row in rows], np.float32)
        if vectors.ndim != 2 or len(vectors) != len(inputs) or not vectors.size or not np.isfinite(vectors).all():
            raise ValueError("not one vector for each text")
        return vectors


def _numbers(embedding: list[float] | str) -> Sequence[float] | Vectors:
    """The SDK decodes base64 only when it chose that itself."""
    return np.frombuffer(b64decode(embedding), "<f4") if isinstance(embedding, str) else embedding


def _needs_operator(message: str) -> Unavailable:
    return Unavailable(message, reason=ErrorReason.ERROR_REASON_MODEL_FAILED)
