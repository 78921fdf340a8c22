"""Sends a streaming call's replies as server-sent events or JSON Lines, for as long as the client listens."""

import asyncio
from collections.abc import AsyncGenerator, Coroutine, Mapping
from contextlib import aclosing
from typing import Any, NamedTuple

from google.protobuf.message import Message
from starlette.datastructures import Headers
from starlette.types import Receive, Send

from gateway.fronts.rest import encoding
from gateway.fronts.rest.routes import Route
from svc_kit.rpc import calls
from svc_kit.rpc.server import as_public
from tiermem.v1.options_pb2 import StreamFormat


class Framing(NamedTuple):
    media_type: str
    item: bytes
    error: bytes


FRAMINGS = {
    StreamFormat.STREAM_FORMAT_SERVER_SENT_EVENTS: Framing(
        "text/event-stream", b"data: %b\n\n", b"event: error\ndata: %b\n\n"
    ),
    StreamFormat.STREAM_FORMAT_JSON_LINES: Framing("application/jsonl", b"%b\n", b"%b\n"),
}


async def send_stream(route: Route, replies: AsyncGenerator[Message, None], receive: Receive, send: Send) -> None:
    """Raises an error that comes before the first reply, since that can still be an HTTP status."""
    # Starlette's StreamingResponse sends the status before the first item, and leaves the generator open.
    await while_client_listens(_send_all(route, replies, send), receive)


async def while_client_listens(work: Coroutine[Any, Any, None], receive: Receive) -> None:
    """Cancels the work if the client hangs up. The request's body must have been read."""
    working, leaving = asyncio.create_task(work), asyncio.create_task(_until_disconnected(receive))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        leaving.cancel()
        await asyncio.wait([working, leaving])
    if not working.cancelled():
        working.result()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


class StreamWriter:
    """It sends the status and the headers with the first frame."""

    def __init__(self, send: Send, media_type: str, headers: Mapping[str, str] = {}) -> None:
        self.started = False
        self._send = send
        self._headers = {
            **headers,
            "content-type": f"{media_type}; charset=utf-8",
            "cache-control": "no-store",
            "x-accel-buffering": "no",  # or nginx holds the pieces back
        }

    async def write(self, frame: bytes, *, last: bool = False) -> None:
        if not self.started:
            await self._send({"type": "http.response.start", "status": 200, "headers": Headers(self._headers).raw})
            self.started = True
        await self._send({"type": "http.response.body", "body": frame, "more_body": not last})


async def _send_all(route: Route, replies: AsyncGenerator[Message, None], send: Send) -> None:
    framing, last = FRAMINGS[route.stream_format], b""
    writer = StreamWriter(send, framing.media_type)
    try:
        async with aclosing(replies):
            async for reply in replies:
                await writer.write(framing.item % encoding.to_bytes(encoding.from_reply(reply, route.reply_field)))
                await asyncio.sleep(0)  # writing seldom waits, so a long export would hold the loop
    except Exception as error:
        if not writer.started:
            raise
        calls.fail(public := as_public(error, route.method.name))
        last = framing.error % encoding.to_bytes(encoding.from_error(public))
    await writer.write(last, last=True)
