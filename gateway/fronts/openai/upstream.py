"""The chat model's server, over plain HTTP: an SDK would check and rewrite what has to pass untouched."""

import json
import re
from collections.abc import AsyncIterator, Mapping, Set
from contextlib import aclosing, asynccontextmanager
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from gateway.fronts.rest.decoding import bad_body
from svc_kit.llm.client import OPENAI_URL, ModelFailed, model_failures
from svc_kit.llm.metrics import Meter
from svc_kit.settings import ModelSettings

if TYPE_CHECKING:
    import httpx2

_USER_FIELDS = frozenset(("user", "safety_identifier"))
_MOST_CALLS = 1000
_LARGEST_EVENT = 32 * 2**20  # an image comes in one
_PASSED_HEADERS = ("retry-after", "x-ratelimit-", "x-request-id", "x-should-retry", "openai-processing-ms")


class Answer:
    def __init__(self, response: "httpx2.Response", path: str, key: str, meter: Meter) -> None:
        self.path, self.meter = path, meter
        self.status = response.status_code
        self.headers = {
            name: value
            for name, value in response.headers.items()
            if name.startswith(_PASSED_HEADERS) and value.isascii()
        }
        self.streams = self.status == 200 and "text/event-stream" in response.headers.get("content-type", "").lower()
        self._response = response
        self._key = key

    async def body(self) -> bytes:
        with model_failures():
            return await self._response.aread()

    async def complaint(self) -> str:
        """Some servers quote the key that they refuse. One that takes any key is often given a plain word."""
        await self.body()
        refused_key = self._key and self.status in (401, 403)
        return self._response.text.replace(self._key, "[the model's key]") if refused_key else self._response.text

    def events(self) -> "httpx2.EventSource":
        import httpx2

        return httpx2.EventSource(self._response, _LARGEST_EVENT)


class Upstream:
    def __init__(self, settings: ModelSettings) -> None:
        import httpx2  # a cluster with no model need not pay for it

        self._defaults: dict[str, Any] = {"model": settings.model, **settings.extra_body}
        self.key = settings.api_key.get_secret_value() if settings.api_key else ""
        self._refused: set[str] = set()
        self._http = httpx2.AsyncClient(
            base_url=settings.base_url or OPENAI_URL,
            headers={"content-type": "application/json", "authorization": f"Bearer {self.key or 'unset'}"},
            timeout=settings.timeout,
            limits=httpx2.Limits(max_connections=_MOST_CALLS, max_keepalive_connections=100),
        )

    @asynccontextmanager
    async def ask(self, path: str, body: Mapping[str, Any]) -> AsyncIterator[Answer]:
        """With the chat model's name and extra body as defaults. Leaving the block early stops the model."""
        with Meter(self._defaults["model"], body.get("model")) as meter:
            response = await self._send(path, self._encoded(body))
            if refused := await _refused_ids(response, set(body)):
                self._refused |= refused
                response = await self._send(path, self._encoded(body))
            async with aclosing(response):
                yield self._answer(response, path, meter)

    @asynccontextmanager
    async def forward(self, path: str, body: bytes | None) -> AsyncIterator[Answer]:
        """Just as it came. With no body, it is a GET."""
        with Meter(self._defaults["model"], "other") as meter:
            async with aclosing(await self._send(path, body)) as response:
                yield self._answer(response, path, meter)

    async def close(self) -> None:
        await self._http.aclose()

    def _encoded(self, body: Mapping[str, Any]) -> bytes:
        fields = {name: value for name, value in (self._defaults | dict(body)).items() if name not in self._refused}
        try:
            return json.dumps(fields, allow_nan=False).encode()
        except ValueError:
            raise bad_body("holds a number that is out of range. Send a finite number.") from None

    async def _send(self, path: str, body: bytes | None) -> "httpx2.Response":
        request = self._http.build_request("GET" if body is None else "POST", path, content=body)
        with model_failures():
            return await self._http.send(request, stream=True)

    def _answer(self, response: "httpx2.Response", path: str, meter: Meter) -> Answer:
        if response.is_redirect:
            raise ModelFailed("answered with a redirect. Check its base URL")
        return Answer(response, path, self.key, meter)


async def _refused_ids(response: "httpx2.Response", sent: Set[str]) -> set[str]:
    """Apps name their user in these fields for our sake, and Mistral answers 422 to a field that it does not know."""
    if response.status_code != HTTPStatus.UNPROCESSABLE_ENTITY or not (ids := _USER_FIELDS & sent):
        return set()
    with model_failures():
        await response.aread()
    return {name for name in ids if re.search(rf'"body",\s*"{name}"\s*]', response.text)}
