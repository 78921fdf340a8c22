"""The list of checks, and how one is run."""

from collections.abc import Awaitable
from dataclasses import dataclass, field
from typing import Literal

from svc_kit.settings import SetupError
from tiermem.errors import TiermemError
from tiermem_cli.errors import CommandError

State = Literal["ok", "warning", "fault"]


@dataclass(frozen=True)
class Finding:
    state: State
    text: str
    cure: str = ""


@dataclass
class Checkup:
    findings: dict[str, Finding] = field(default_factory=dict)

    async def check(self, name: str, call: Awaitable[Finding], cure: str = "") -> None:
        """`cure` goes with any error, for those that do not name their own."""
        try:
            self.findings[name] = await call
        except (TiermemError, SetupError, CommandError) as error:
            self.findings[name] = Finding("fault", str(error).replace(" Try again shortly.", ""), cure)
