"""The REST front. Its routes, JSON and streams all follow from the public protos, so a new RPC needs no code here."""

from gateway.fronts.rest.front import Backend
from gateway.fronts.rest.server import serve_http

__all__ = ["Backend", "serve_http"]
