"""Passes the model's answer on to the client. The turn is stored before the client sees the end of the reply."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from starlette.types import Send

from gateway.fronts.openai import errors
from gateway.fronts.openai.formats import Reader
from gateway.fronts.openai.turn import Turn
from gateway.fronts.openai.upstream import Answer
from gateway.fronts.rest.exchange import Exchange
from gateway.fronts.rest.streams import StreamWriter
from svc_kit.llm.client import ModelFailed, model_failures
from svc_kit.rpc import calls
from svc_kit.rpc.server import as_public

_CLOSING_SECONDS = 0.1


async def relay(answer: Answer, reader: Reader, turn: Turn | None, exchange: Exchange, send: Send) -> None:
    if answer.status >= 400:
        await _relay_error(answer, exchange)
    elif answer.streams:
        writer = StreamWriter(send, "text/event-stream", answer.headers | (turn.headers if turn else {}))
        await writer.write(b"")
        try:
            last = await _relay_events(answer, reader, turn, writer)
        except Exception as failure:
            calls.fail(public := as_public(failure, answer.path))
            reader.progress.failed |= isinstance(failure, ModelFailed)
            last = reader.take_error(errors.from_error(public))
        _measure(answer, reader)  # now, as the client may hang up as soon as it has the end
        await writer.write(last, last=True)
    else:
        with model_failures():
            body = reader.take_whole(await answer.body())
        _measure(answer, reader)
        if turn and reader.progress.reply:
            await turn.finish(reader.progress.reply)
        await exchange.reply(body, answer.status, answer.headers | (turn.headers if turn else {}))


async def relay_unread(answer: Answer, exchange: Exchange, edit: Callable[[bytes], bytes] = bytes) -> None:
    """For an answer that holds no reply."""
    if answer.status >= 400:
        await _relay_error(answer, exchange)
    else:
        with model_failures():
            body = edit(await answer.body())
        answer.meter.outcome = "ok"
        await exchange.reply(body, answer.status, answer.headers)


async def _relay_error(answer: Answer, exchange: Exchange) -> None:
    answer.meter.outcome = "failed"
    error = errors.from_upstream(answer.status, await answer.complaint())
    await exchange.reply(json.dumps(error).encode(), answer.status, answer.headers)


async def _relay_events(answer: Answer, reader: Reader, unfinished: Turn | None, writer: StreamWriter) -> bytes:
    """Gives the end of the stream, unsent."""
    events, progress = aiter(answer.events()), reader.progress
    while True:
        with model_failures():
            if (event := await anext(events, None)) and not event.data.strip():
                continue
            passed = reader.take_event(event.event, event.data.strip()) if event else reader.take_end()
        answer.meter.take(progress.usage)
        if unfinished and progress.reply:
            await unfinished.finish(progress.reply)
            unfinished = None
        if progress.is_over:
            break
        await writer.write(passed)
    with suppress(ModelFailed), model_failures():
        async with asyncio.timeout(_CLOSING_SECONDS):
            await anext(events, None)  # a connection is used again only if its body was read to the end
    return passed


def _measure(answer: Answer, reader: Reader) -> None:
    answer.meter.take(reader.progress.usage)
    answer.meter.outcome = "failed" if reader.progress.failed else "ok"
