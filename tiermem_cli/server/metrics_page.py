"""Serves this process's Prometheus metrics, and those of a child, from a thread."""

import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from socketserver import ThreadingTCPServer

from prometheus_client import REGISTRY, Metric, MetricsHandler, disable_created_metrics
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.registry import Collector

from svc_kit.settings import PREFIX
from tiermem_cli.errors import CommandError
from tiermem_cli.server import ports

_SETTING = f"{PREFIX}METRICS_LISTEN"
_UNIX = "unix:"
_CHILD_SECONDS = 3.0
_IDLE_SECONDS = 30.0


class _Server(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, listener: socket.socket, source: Collector) -> None:
        handler = type("Handler", (MetricsHandler,), {"registry": source, "timeout": _IDLE_SECONDS})
        super().__init__(("", 0), handler, bind_and_activate=False)
        self.socket.close()
        self.socket = listener

    def handle_error(self, *_: object) -> None:
        """A scraper that hangs up would otherwise put a traceback among the JSON lines. It sees its own failure."""


class _WithExtractor(Collector):
    """The child's samples are labelled, since it has some series of the same name."""

    def __init__(self, address: str) -> None:
        self._path = address.removeprefix(_UNIX)

    def collect(self) -> Iterator[Metric]:
        families = {family.name: family for family in REGISTRY.collect()}
        for theirs in text_string_to_metric_families(self._childs_page()):
            family = families.setdefault(theirs.name, Metric(theirs.name, theirs.documentation, theirs.type))
            for sample in theirs.samples:
                family.add_sample(sample.name, sample.labels | {"process": "extractor"}, sample.value)
        return iter(families.values())

    def _childs_page(self) -> str:
        with closing(HTTPConnection("extractor")) as connection:
            connection.sock = socket.socket(socket.AF_UNIX)
            connection.sock.settimeout(_CHILD_SECONDS)
            try:
                connection.sock.connect(self._path)
                connection.request("GET", "/metrics")
                return connection.getresponse().read().decode()
            except (OSError, HTTPException):  # it is starting again
                return ""


@contextmanager
def serving_metrics(address: str | None, extractor_address: str | None = None) -> Iterator[None]:
    if address is None:
        yield
        return
    disable_created_metrics()  # type: ignore[no-untyped-call]
    with _Server(_listen(address), _WithExtractor(extractor_address) if extractor_address else REGISTRY) as server:
        threading.Thread(target=server.serve_forever, args=(0.2,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()


def _listen(address: str) -> socket.socket:
    if not address.startswith(_UNIX):
        return ports.listen(address, _SETTING)
    path = Path(address.removeprefix(_UNIX))
    if path.is_socket():  # left by a process that was killed
        path.unlink()
    try:
        return socket.create_server(str(path), family=socket.AF_UNIX)
    except OSError:
        raise CommandError(f"Can't listen on {address}. Choose another with {_SETTING}.") from None
