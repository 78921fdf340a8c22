"""An OpenAI-compatible server on loopback that says what a test tells it to. It is the tests' one stand-in."""

import base64
import json
import math
import re
import struct
import threading
import uuid
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DIMENSIONS = 256
MAX_EMBEDDING_INPUTS = 10
DEFAULT_REPLY = "Noted.\n[Summary] The assistant took note."


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: Mapping = field(default_factory=dict)
    id: str = field(default_factory=lambda: _new_id("call"))


@dataclass(frozen=True)
class Reply:
    text: str = ""
    finish_reason: str = "stop"
    delay: float = 0
    """Seconds before the first byte."""
    chunks: Sequence[str] | None = None
    """The pieces of a stream. Default: one character each."""
    breaks_off: bool = False
    """The connection drops: in a stream after the last piece, otherwise halfway through the body."""
    calls: Sequence[ToolCall] = ()
    """They follow the text."""


@dataclass(frozen=True)
class Raw:
    """An answer to be sent just as it is given."""

    body: dict | list | str
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)
    before: Callable = lambda connection: None


@dataclass(frozen=True)
class Events:
    """A stream of these chunks. At a function, the server calls it with the connection, and then goes on."""

    chunks: Sequence[dict | str | Callable]


class ScriptedModel:
    """Serves inside a `with` block. `requests` holds the JSON body of each call, oldest first."""

    def __init__(self):
        self._lock = threading.Lock()
        self._script_ended = threading.Event()
        self.will()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._script_ended.set()
        self._server.shutdown()
        self._server.server_close()

    def will(self, *replies):
        """Clear `requests`, and answer completions and responses with these in turn, the last again and again.

        A reply is text, an HTTP status, a `ToolCall`, `Reply`, `Raw` or `Events`, or a function of the request that
        gives one.
        """
        with self._lock:
            self._script_ended.set()  # so that no delayed reply outlives its test
            self._script_ended = threading.Event()
            self._replies = list(replies) or [DEFAULT_REPLY]
            self.requests = []
            self._embedding_delay = 0
            self.refuses_to_embed = lambda text: False
            self.embedding_formats = ("float", "base64")

    def will_hang_on_embeddings(self, seconds=None):
        """Answer each embedding call after so long, or not until the next `will`."""
        self._embedding_delay = seconds

    def _record(self, request):
        with self._lock:
            self.requests.append(request)
            script_ended, delay = self._script_ended, self._embedding_delay
        script_ended.wait(delay)

    def _reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
            script_ended = self._script_ended
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, Reply):
            script_ended.wait(reply.delay)
        if isinstance(reply, ToolCall):
            return Reply(calls=[reply])
        return Reply(reply) if isinstance(reply, str) else reply


def bag_of_words(text, dimensions=DIMENSIONS):
    """A unit vector that is near those of texts with the same words, or the same Chinese characters."""
    vector = [0.0] * dimensions
    for word in re.findall(r"[a-z0-9]+|\w", text.lower()) or [""]:
        vector[zlib.crc32(word.encode()) % dimensions] += 1
    length = math.hypot(*vector)
    return [component / length for component in vector]


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # the client gave up, as some tests mean it to
            super().handle()

    def do_GET(self):
        scripted = {"id": "scripted", "object": "model", "created": 0, "owned_by": "tests"}
        if found := {"/v1/models": {"object": "list", "data": [scripted]}, "/v1/models/scripted": scripted}.get(
            self.path
        ):
            self._send(200, found)
        else:
            self._refuse(404)

    def do_POST(self):
        self.server.model.last_headers = self.headers
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/v1/chat/completions":
            self._answer(request, _completion, _chunks)
        elif self.path == "/v1/responses":
            self._answer(request, response_to, response_events)
        elif self.path == "/v1/conversations":
            self._send(200, {"id": _new_id("conv"), "object": "conversation", "created_at": 1, "metadata": {}})
        elif self.path == "/v1/embeddings":
            self._embed(request)
        else:
            self._refuse(404)

    def _answer(self, request, whole, streamed):
        reply = self.server.model._reply_to(request)
        if isinstance(reply, int):
            self._refuse(reply)
        elif isinstance(reply, Raw):
            reply.before(self.connection)
            body = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
            self._begin(reply.status, {**reply.headers, "Content-Length": len(body)})
            self.wfile.write(body)
        elif isinstance(reply, Events):
            self._events(reply.chunks)
        elif request.get("stream"):
            self._events(streamed(request, reply), reply.breaks_off)
        else:
            self._send(200, whole(request, reply), reply.breaks_off)

    def _events(self, chunks, breaks_off=False):
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for chunk in chunks:
            if callable(chunk):
                chunk(self.connection)
            else:
                name = f"event: {chunk['type']}\n" if isinstance(chunk, dict) and "type" in chunk else ""
                line = f"{name}data: {chunk if isinstance(chunk, str) else json.dumps(chunk)}\n\n".encode()
                self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))
        if not breaks_off:
            self.wfile.write(b"0\r\n\r\n")

    def _embed(self, request):
        self.server.model._record(request)
        texts = [request["input"]] if isinstance(request["input"], str) else request["input"]
        if (
            not 0 < len(texts) <= MAX_EMBEDDING_INPUTS
            or not all(texts)
            or request.get("encoding_format", "float") not in self.server.model.embedding_formats
            or any(map(self.server.model.refuses_to_embed, texts))
        ):
            self._refuse(400)
            return
        data = [{"object": "embedding", "index": n, "embedding": bag_of_words(text)} for n, text in enumerate(texts)]
        for row in data if request.get("encoding_format") == "base64" else ():
            row["embedding"] = base64.b64encode(struct.pack(f"<{DIMENSIONS}f", *row["embedding"])).decode()
        usage = {"prompt_tokens": len(texts), "total_tokens": len(texts)}
        self._send(200, {"object": "list", "model": request["model"], "data": data[::-1], "usage": usage})

    def _refuse(self, status):
        self._send(status, {"error": {"message": f"Scripted status {status}.", "type": "scripted", "code": status}})

    def _send(self, status, document, breaks_off=False):
        body = json.dumps(document).encode()
        self._begin(status, {"Content-Type": "application/json", "Content-Length": len(body)})
        self.wfile.write(body[: len(body) // 2] if breaks_off else body)

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()


def _envelope(request, kind, choices):
    return {"id": "chatcmpl-scripted", "object": kind, "created": 0, "model": request["model"], "choices": choices}


def _completion(request, reply):
    message = {"role": "assistant", "content": reply.text}
    if reply.calls:
        message |= {"content": reply.text or None, "tool_calls": [_tool_call(call) for call in reply.calls]}
    return _envelope(request, "chat.completion", [{"index": 0, "message": message, "finish_reason": _reason(reply)}])


def _chunks(request, reply):
    def chunk(delta=None, finish_reason=None):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
        return _envelope(request, "chat.completion.chunk", choices)

    # Real servers send chunks with no choices, for content filters and for usage.
    chunks = [chunk(), chunk({"role": "assistant", "content": None})]
    chunks += [chunk({"content": piece}) for piece in _pieces(reply)]
    chunks += [chunk({"tool_calls": [{"index": n, **_tool_call(call)}]}) for n, call in enumerate(reply.calls)]
    return chunks if reply.breaks_off else [*chunks, chunk({}, _reason(reply)), chunk(), "[DONE]"]


def _tool_call(call):
    return {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": json.dumps(call.arguments)}}


def _reason(reply):
    return "tool_calls" if reply.calls else reply.finish_reason


def _pieces(reply):
    return reply.text if reply.chunks is None else reply.chunks


def response_to(request, reply):
    """As OpenAI's does, it repeats the request's settings, the instructions among them."""
    cut_off = reply.finish_reason == "length"
    status = "incomplete" if cut_off else "completed"
    text = {"type": "output_text", "text": reply.text, "annotations": [], "logprobs": []}
    message = {"id": _new_id("msg"), "type": "message", "role": "assistant", "status": status, "content": [text]}
    calls = [
        {"id": _new_id("fc"), "type": "function_call", "status": "completed", "call_id": call.id, "name": call.name}
        | {"arguments": json.dumps(call.arguments)}
        for call in reply.calls
    ]
    conversation = request.get("conversation")
    settings = {"instructions": None, "previous_response_id": None, "metadata": {}, "tools": [], "tool_choice": "auto"}
    return {
        "id": _new_id("resp"),
        "object": "response",
        "created_at": 1,
        "model": request["model"],
        "status": status,
        "error": None,
        "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
        "output": [message, *calls] if reply.text or not calls else calls,
        "parallel_tool_calls": True,
        "conversation": {"id": conversation} if isinstance(conversation, str) else conversation,
        **{name: request.get(name, default) for name, default in settings.items()},
        "usage": {
            "input_tokens": 11,
            "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
            "output_tokens": 7,
            "output_tokens_details": {"reasoning_tokens": 0},
            "total_tokens": 18,
        },
    }


def response_events(request, reply):
    response = response_to(request, reply)
    begun = response | {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
    events = [("created", {"response": begun}), ("in_progress", {"response": begun})]
    for place, item in enumerate(response["output"]):
        events += [(kind, {"output_index": place, **fields}) for kind, fields in _item_events(item, reply)]
    if not reply.breaks_off:
        events.append((response["status"], {"response": response}))
    return [{"type": f"response.{kind}", "sequence_number": n, **fields} for n, (kind, fields) in enumerate(events)]


def _item_events(item, reply):
    at = {"item_id": item["id"]}
    if item["type"] == "message":
        at, (part,) = at | {"content_index": 0}, item["content"]
        yield "output_item.added", {"item": item | {"status": "in_progress", "content": []}}
        yield "content_part.added", at | {"part": part | {"text": ""}}
        for piece in _pieces(reply):
            yield "output_text.delta", at | {"delta": piece, "logprobs": []}
        yield "output_text.done", at | {"text": part["text"], "logprobs": []}
        yield "content_part.done", at | {"part": part}
    else:
        yield "output_item.added", {"item": item | {"status": "in_progress", "arguments": ""}}
        yield "function_call_arguments.delta", at | {"delta": item["arguments"]}
        yield "function_call_arguments.done", at | {"name": item["name"], "arguments": item["arguments"]}
    yield "output_item.done", {"item": item}


def _new_id(kind):
    return f"{kind}_{uuid.uuid4().hex}"
