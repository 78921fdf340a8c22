"""Tiermem's client: `Client`, `AsyncClient`, the types that they take and give, their errors, and `to_json`.

To remember and recall:

    from tiermem import Client

    memory = Client()  # at TIERMEM_ADDRESS, with TIERMEM_API_KEY
    memory.add_messages("ada", "monday", [{"role": "user", "content": "I am allergic to peanuts."}])
    print(memory.build_context("ada", "What am I allergic to?").text)

Or around a call to any model:

    with memory.turn("ada", "monday", message) as turn:
        turn.reply = ask_model(turn.prompt, message)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiermem._clients import *  # noqa: F403
    from tiermem._json import *  # noqa: F403
    from tiermem._turn import *  # noqa: F403
    from tiermem._types import *  # noqa: F403
    from tiermem.errors import *  # noqa: F403
else:
    # The services import this package for its messages, and the command for its help, so names load on first use.

    def _public() -> dict[str, object]:
        modules = [import_module(f"tiermem.{name}") for name in ("_clients", "_json", "_turn", "_types", "errors")]
        return {name: getattr(module, name) for module in modules for name in module.__all__}

    def __getattr__(name: str) -> object:
        if name[:1].isupper() or name in ("to_json", "__all__"):  # any other may be a submodule, about to be imported
            public = _public()
            globals().update(public, __all__=sorted(public))
        if name not in globals():
            raise AttributeError(f"module 'tiermem' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(_public())
