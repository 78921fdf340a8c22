"""The services by name. Each is imported only when it is to run."""

import gc
import importlib
import os
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from tiermem_cli.errors import CommandError

NAMES = ("gateway", "recall", "session", "fact", "vector", "extractor", "shop")

_LIBRARY_DEFAULTS = {
    "GRPC_ENABLE_FORK_SUPPORT": "0",  # children only ever exec, and gRPC's fork handlers would stall calls in hand
    "GRPC_VERBOSITY": "ERROR",
    "OPENBLAS_NUM_THREADS": "1",  # one user's vectors are too few to share out, and idle threads spin
}


def short_name(name: str) -> str:
    if (short := name.lower().removesuffix("_svc").removesuffix("-svc")) not in NAMES:
        raise CommandError(f"There is no service {name!r}. Choose one of {', '.join(NAMES)}.")
    return short


def package(name: str) -> str:
    return name if name == "gateway" else f"{name}_svc"


def load(name: str) -> Callable[..., AbstractAsyncContextManager[int]]:
    """The service's `run`."""
    run: Callable[..., AbstractAsyncContextManager[int]] = importlib.import_module(f"{package(name)}.app").run
    return run


def tune_libraries() -> None:
    """They read these as they are imported."""
    for variable, value in _LIBRARY_DEFAULTS.items():
        os.environ.setdefault(variable, value)


def exempt_from_collection() -> None:
    """Call once started: what exists by then stays for good, and walking it would pause a turn now and again."""
    gc.freeze()
