"""The OpenAI front: it passes a chat completion on to the model, with memory added, and stores the turn."""

from gateway.fronts.openai.front import CompletionsFront
from gateway.fronts.openai.upstream import Upstream

__all__ = ["CompletionsFront", "Upstream"]
