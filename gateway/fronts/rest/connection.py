"""uvicorn's fast HTTP protocol, with a limit on headers, our shape of error, and no body lost to an `Upgrade`."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from gateway.fronts.rest import encoding
from tiermem.errors import InvalidArgument

MAX_HEAD_BYTES = 64 * 1024


class Connection(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """How much of the request line and headers has come. None while a body is being read."""

    def data_received(self, data: bytes) -> None:
        super().data_received(b"")  # it parses nothing, and stops the keep-alive timer
        while data and not self.transport.is_closing():
            room = len(data)
            if self._head_bytes is not None:
                room = min(room, MAX_HEAD_BYTES - self._head_bytes)
                self._head_bytes += room
            data = self._parse(data[:room]) + data[room:]
            if self._head_bytes == MAX_HEAD_BYTES:
                self._refuse(f"The path and headers are over the limit of {MAX_HEAD_BYTES // 1024} KB. Shorten them.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        if not self._offers_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self._offers_upgrade():
            super().on_message_complete()

    def _offers_upgrade(self) -> bool:
        return bool(self.parser.should_upgrade()) and self.parser.get_method() != b"CONNECT"

    def _parse(self, data: bytes) -> bytes:
        """Gives what has to be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self._refuse("The request is not valid HTTP/1.1. Percent-encode the path and the query.")
        except httptools.HttpParserUpgrade as stopped:
            if self._offers_upgrade():
                return self._without_offer() + data[stopped.args[0] :]
        return b""

    def _without_offer(self) -> bytes:
        """Java's client offers HTTP/2 with each request, and the parser then skips the body. So start over."""
        lines = [b"%b %b HTTP/1.1" % (self.parser.get_method(), self.url)]
        lines += [b"%b: %b" % (name, value) for name, value in self.headers if name != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def _refuse(self, message: str) -> None:
        if not self.transport.is_closing():
            body = encoding.to_bytes(encoding.from_error(InvalidArgument(message)))
            head = b"HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\nconnection: close\r\n"
            self.transport.write(b"%bcontent-length: %d\r\n\r\n%b" % (head, len(body), body))
            self.transport.close()
