"""Calls to an OpenAI-compatible chat model. Whatever goes wrong is `ModelFailed`, in words that quote no one."""

import asyncio
import re
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from svc_kit.llm.metrics import Meter
from svc_kit.providers import ProviderOutage, is_outage, own_words, retry_after
from svc_kit.rpc import deadline
from svc_kit.settings import ModelSettings
from tiermem.errors import Unavailable
from tiermem.v1.errors_pb2 import ErrorReason

OPENAI_URL = "https://api.openai.com/v1"
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_DEADLINE_MARGIN = 0.1  # seconds kept back, so that the caller hears that it was the model


class ChatMessage(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Completion:
    text: str
    cut_off: bool
    filtered: bool = False


class ModelFailed(Unavailable):
    default_reason = ErrorReason.ERROR_REASON_MODEL_FAILED

    def __init__(self, what_happened: str, status: int | None = None, said: str = "", retry_after: float = 0) -> None:
        super().__init__(f"The model {what_happened}.{said}", retry_after=retry_after)
        self.status = status
        """The HTTP status that it answered with, if it did."""


class ModelOutage(ModelFailed, ProviderOutage):
    pass


class CutOff(ModelFailed):
    """It ran out of tokens."""


class ModelUnset(Unavailable):
    default_reason = ErrorReason.ERROR_REASON_MODEL_UNSET

    def __init__(self) -> None:
        super().__init__(
            "No chat model is set. Set TIERMEM_LLM_MODEL, with TIERMEM_LLM_BASE_URL and TIERMEM_LLM_API_KEY."
        )


class ModelClient:
    def __init__(self, settings: ModelSettings) -> None:
        import openai  # most of a second, which a cluster with no model need not pay

        self._settings = settings
        self._stream_options: dict[str, Any] = {"stream_options": {"include_usage": True}}
        # The SDK would send OPENAI_ORG_ID and OPENAI_PROJECT_ID to any server.
        self._headers = {"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit} if settings.base_url else {}
        self._client = openai.AsyncOpenAI(
            base_url=settings.base_url or OPENAI_URL,  # never one that OPENAI_BASE_URL names
            api_key=settings.api_key.get_secret_value() if settings.api_key else "unset",
            timeout=settings.timeout,
            max_retries=0,  # a turn has no time for them, and a job has retries of its own
        )

    async def complete(self, messages: Sequence[ChatMessage], *, model: str = "", **options: Any) -> Completion:
        """`options` are further fields of the request, such as `response_format`."""
        with Meter(self._settings.model, model) as meter, self._failures(messages):
            async with asyncio.timeout(self._patience()):
                reply = await self._create(messages, model, options)
            meter.take(reply.usage)
            choice = reply.choices[0]
            return Completion(
                text_of(choice.message.content),
                choice.finish_reason == "length",
                choice.finish_reason == "content_filter",
            )

    async def stream(self, messages: Sequence[ChatMessage], *, model: str = "") -> AsyncGenerator[str]:
        with Meter(self._settings.model, model) as meter, self._failures(messages):
            async with asyncio.timeout(self._patience()):
                chunks = await self._open_stream(messages, model)
            finished = False
            async with chunks:
                while True:
                    async with asyncio.timeout(self._patience()):
                        chunk = await anext(chunks, None)
                    if chunk is None:
                        break
                    meter.take(chunk.usage)
                    for choice in (chunk.choices or [])[:1]:
                        finished = finished or bool(choice.finish_reason)
                        if choice.delta and (piece := text_of(choice.delta.content)):
                            yield piece
            if not finished:
                raise ModelFailed("stopped before the end of its reply. Try again")

    async def close(self) -> None:
        await self._client.close()

    async def _open_stream(self, messages: Sequence[Any], model: str) -> Any:
        """A stream reports its tokens only if asked to, and some servers refuse the question."""
        import openai

        if self._stream_options:
            with suppress(openai.BadRequestError, openai.UnprocessableEntityError):
                return await self._create(messages, model, {"stream": True, **self._stream_options})
        chunks = await self._create(messages, model, {"stream": True})
        self._stream_options = {}
        return chunks

    async def _create(self, messages: Sequence[Any], model: str, options: dict[str, Any]) -> Any:
        return await self._client.chat.completions.create(
            model=model or self._settings.model,
            messages=messages,
            extra_body=self._settings.extra_body,
            extra_headers=self._headers,
            **options,
        )

    def _failures(self, messages: Sequence[ChatMessage]) -> AbstractContextManager[None]:
        key = self._settings.api_key.get_secret_value() if self._settings.api_key else ""
        return model_failures(lambda body: own_words(body, (each["content"] for each in messages), key))

    def _patience(self) -> float:
        return deadline.remaining(self._settings.timeout + _DEADLINE_MARGIN) - _DEADLINE_MARGIN


def text_of(content: str | list[dict[str, Any]] | None) -> str:
    """A message's words, in a form that can be stored."""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part.get("type") == "text")
    return _UNSTORABLE.sub("\ufffd", content or "")


@contextmanager
def model_failures(quote: Callable[[object], str] = lambda _: "") -> Iterator[None]:
    """`quote` gives what may be repeated of an error's body."""
    import httpx2
    import openai

    try:
        yield
    except (TimeoutError, openai.APITimeoutError, httpx2.TimeoutException):
        raise ModelFailed("did not answer in time. Try again, or raise TIERMEM_LLM_TIMEOUT_SECONDS") from None
    except openai.APIStatusError as error:
        status = error.status_code
        cure = {401: "Check its API key", 403: "Check its API key", 404: "Check its name and base URL"}
        what_happened = f"answered with status {status}. {cure.get(status, 'Try again')}"
        kind = ModelOutage if is_outage(status) else ModelFailed
        raise kind(what_happened, status, quote(error.body), retry_after(error.response.headers)) from None
    except (openai.APIConnectionError, httpx2.TransportError):
        raise ModelFailed("can't be reached. Check its base URL, and that its server is up") from None
    except openai.APIError as error:
        raise ModelFailed("reported an error midway. Try again", said=quote(error.body)) from None
    except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):  # the SDK checks no shapes
        raise ModelFailed("sent something other than the API's reply. Check its base URL") from None
