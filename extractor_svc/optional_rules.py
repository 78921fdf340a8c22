"""The local extractor where a model does the reading, and the service must work even if the parser can't be had."""

import asyncio
import threading

from extractor_svc.proposals import Batch, Extraction
from extractor_svc.rules import RulesExtractor
from svc_kit.conda_forge import InstallError
from svc_kit.telemetry.logs import log

_START_PATIENCE_SECONDS = 15.0


class OptionalRules:
    """It finds nothing until its parser is loaded."""

    def __init__(self, rules: RulesExtractor) -> None:
        self._rules = rules
        self._is_loaded = False

    async def warm_up(self) -> None:
        """A slow download goes on behind, on a thread that does not keep the process from ending."""
        loading = threading.Thread(target=self._load, daemon=True)
        loading.start()
        await asyncio.to_thread(loading.join, _START_PATIENCE_SECONDS)

    def _load(self) -> None:
        try:
            self._rules.warm_up()
        except (InstallError, OSError) as error:
            log.warning("the parser can't be loaded, so facts wait for the model", error=str(error))
        else:
            self._is_loaded = True

    async def extract(self, batch: Batch) -> Extraction:
        return await self._rules.extract(batch) if self._is_loaded else Extraction()
