"""Sends a streaming call's replies as server-sent events or JSON Lines, for as long as the client listens."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import NamedTuple

from google.protobuf.message import Message
from starlette.types import Receive, Send

from gateway.rest import encoding
from gateway.rest.routes import Route
from svc_kit.serving import as_public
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
    sending = asyncio.create_task(_send_all(route, replies, send))
    leaving = asyncio.create_task(_until_disconnected(receive))
    try:
        await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        sending.cancel()
        leaving.cancel()
        await asyncio.wait([sending, leaving])
    if not sending.cancelled():
        sending.result()


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _send_all(route: Route, replies: AsyncGenerator[Message, None], send: Send) -> None:
    framing, started = FRAMINGS[route.stream_format], False

    async def write(frame: bytes, *, more: bool) -> None:
        nonlocal started
        if not started:
            headers = [
                (b"content-type", f"{framing.media_type}; charset=utf-8".encode()),
                (b"cache-control", b"no-store"),
                (b"x-accel-buffering", b"no"),  # or nginx holds the pieces back
            ]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            started = True
        await send({"type": "http.response.body", "body": frame, "more_body": more})

    last = b""
    try:
        async with aclosing(replies):
            async for reply in replies:
                await write(framing.item % encoding.to_bytes(encoding.from_reply(reply, route.reply_field)), more=True)
                await asyncio.sleep(0)  # writing seldom waits, so a long export would hold the loop
    except Exception as error:
        if not started:
            raise
        last = framing.error % encoding.to_bytes(encoding.from_error(as_public(error, route.method.name)))
    await write(last, more=False)
