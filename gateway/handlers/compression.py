"""The optional model pass that shortens a context's episodes. Facts and recent turns stay as they are."""

from gateway.overload.admission import move_to_long_pool
from gateway.prompt.context import Packed
from gateway.prompt.lines import flatten
from gateway.prompt.tokens import count_tokens, shorten
from svc_kit.llm.client import ModelClient, ModelFailed
from svc_kit.rpc import deadline

_SECONDS = 10.0
_MESSAGE_TOKENS = 500


async def compress(model: ModelClient | None, packed: Packed, message: str) -> str:
    if model is None:
        raise ModelFailed("is not set")
    asked = flatten(shorten(message, _MESSAGE_TOKENS))
    material = f"<memories>\n{packed.episode_lines}</memories>\n<message>\n{asked}\n</message>"
    move_to_long_pool()
    with deadline.within(_SECONDS):
        answer = await model.complete(
            [{"role": "system", "content": packed.formatter.templates.compress}, {"role": "user", "content": material}]
        )
    lines = answer.text.rpartition("</think>")[2].splitlines()
    if answer.cut_off or not any(map(str.strip, lines)):
        raise ModelFailed("gave no whole answer")
    shortened = packed.text("".join(f"{flatten(line)}\n" for line in lines if line.strip()))
    return min(packed.text(), shortened, key=count_tokens)
