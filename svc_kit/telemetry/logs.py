"""Logging. An exception's message may quote a user, so only its type and place are ever written."""

import logging
import re
import sys
import traceback
from pathlib import Path
from typing import Any

import structlog
from structlog.typing import EventDict

from svc_kit.telemetry import tracing
from tiermem.errors import TiermemError

log = structlog.stdlib.get_logger("tiermem")

# These log request contents, or repeat failures that are reported where they are handled.
_SILENCED = ("pymilvus", "openai", "httpx", "httpx2", "httpcore", "uvicorn.access", "apscheduler")


def describe(error: BaseException) -> str:
    """What went wrong, in words that are safe to log and to store."""
    if isinstance(error, TiermemError):
        return error.message
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(error).__name__} at {places}"


def _without_exception_text(_logger: Any, _method: str, event: EventDict) -> EventDict:
    info = event.pop("exc_info", None)
    error = sys.exception() if info is True else info[1] if isinstance(info, tuple) else info
    if isinstance(error, BaseException):
        event["error"] = describe(error)
        if event.get("_from_structlog") is False:  # asyncio, for one, goes on with the arguments and the exception
            event["event"] = re.split(r"[\n\[(]", str(event["event"]), maxsplit=1)[0]
    return event


def _with_trace_id(_logger: Any, _method: str, event: EventDict) -> EventDict:
    if trace_id := tracing.trace_id():
        event["trace_id"] = trace_id
    return event


def _is_news(record: logging.LogRecord) -> bool:
    """gRPC calls it an error when a reply finds that its caller has given up."""
    return not str(record.msg).startswith("ExecuteBatchError")


def configure_logging(level: str) -> None:
    """Readable lines on a terminal, and JSON elsewhere."""
    renderer = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                _without_exception_text,
                _with_trace_id,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                renderer,
            ]
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("tiermem").setLevel(level.upper())
    for name in _SILENCED:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    logging.getLogger("grpc._cython.cygrpc").addFilter(_is_news)
    structlog.configure(
        processors=[structlog.stdlib.filter_by_level, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
