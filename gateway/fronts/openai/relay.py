"""Passes the model's answer on to the client. The turn is stored before the client sees the end of the reply."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from starlette.types import Send

from gateway.fronts.openai import errors
from gateway.fronts.openai.replies import Replies
from gateway.fronts.openai.turn import Turn
from gateway.fronts.openai.upstream import Answer
from gateway.fronts.rest.exchange import Exchange
from gateway.fronts.rest.streams import StreamWriter
from svc_kit.llm.client import ModelFailed, model_failures
from svc_kit.rpc import calls
from svc_kit.rpc.server import as_public

_DONE = "[DONE]"
_CLOSING_SECONDS = 0.1


async def relay(answer: Answer, turn: Turn | None, exchange: Exchange, send: Send) -> None:
    if answer.status >= 400:
        answer.meter.outcome = "failed"
        error = errors.from_upstream(answer.status, await answer.complaint())
        await exchange.reply(json.dumps(error).encode(), answer.status, answer.headers)
    elif answer.streams:
        writer = StreamWriter(send, "text/event-stream", answer.headers | (turn.headers if turn else {}))
        await writer.write(b"")
        try:
            last = await _relay_chunks(answer, turn, writer)
        except Exception as failure:
            calls.fail(public := as_public(failure, "chat/completions"))
            answer.meter.outcome = "failed" if isinstance(failure, ModelFailed) else "ok"
            last = json.dumps(errors.from_error(public))
        answer.meter.outcome = answer.meter.outcome or "ok"  # the client may hang up as soon as it has the end
        await writer.write(_event(last), last=True)
    else:
        body = await _finished(answer, turn) if turn else await _untouched(answer)
        await exchange.reply(body, answer.status, answer.headers | (turn.headers if turn else {}))


async def _untouched(answer: Answer) -> bytes:
    body = await answer.body()
    with suppress(ValueError, AttributeError, RecursionError):
        answer.meter.take(json.loads(body).get("usage"))
    answer.meter.outcome = "ok"
    return body


async def _finished(answer: Answer, turn: Turn) -> bytes:
    body, replies = await answer.body(), Replies(turn.wants_summary)
    with model_failures():
        completion = json.loads(body)
        if completion.get("error"):  # some routers have sent 200 before their provider fails
            answer.meter.outcome = "failed"
            return body
        replies.take_whole(completion)
    answer.meter.take(completion.get("usage"))
    answer.meter.outcome = "ok"
    await turn.finish(replies.first)
    return json.dumps(completion).encode() if turn.wants_summary else body


async def _relay_chunks(answer: Answer, turn: Turn | None, writer: StreamWriter) -> str:
    """Gives the last event."""
    hides = bool(turn and turn.wants_summary)
    replies, unfinished, events, data = Replies(hides), turn, aiter(answer.events()), ""
    while data != _DONE:
        with model_failures():
            if (event := await anext(events, None)) is None:
                break
            if (data := event.data.strip()) in ("", _DONE):
                continue
            chunk: dict[str, Any] = json.loads(data)
            if chunk.get("error"):
                answer.meter.outcome = "failed"
                return data
            answer.meter.take(chunk.get("usage"))
            replies.take_chunk(chunk)
        if unfinished and replies.first_has_ended:  # many clients hang up at the first `finish_reason`
            await unfinished.finish(replies.first)
            unfinished = None
        await writer.write(_event(json.dumps(chunk) if hides else data))
    if data == _DONE:
        with suppress(ModelFailed), model_failures():
            async with asyncio.timeout(_CLOSING_SECONDS):
                await anext(events, None)  # a connection is used again only if its body was read to the end
    elif not replies.first_has_ended:
        raise ModelFailed("stopped before the end of its reply. Try again")
    if rest := replies.last_chunk():
        await writer.write(_event(json.dumps(rest)))
    if unfinished:
        await unfinished.finish(replies.first)
    return _DONE


def _event(data: str) -> bytes:
    return b"data: %b\n\n" % data.replace("\n", " ").encode()  # in JSON, a raw line break is only white space
