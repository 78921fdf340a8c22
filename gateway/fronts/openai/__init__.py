"""The OpenAI front: it passes a request on to the model, with memory added, and stores the turn.

`completions` and `responses` each adapt one of OpenAI's formats to the protocols in `formats`. The rest serves both.
"""

from gateway.fronts.openai.front import OpenAiFront
from gateway.fronts.openai.upstream import Upstream

__all__ = ["OpenAiFront", "Upstream"]
