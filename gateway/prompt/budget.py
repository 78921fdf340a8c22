"""The tokens that a context has left. Each of its two blocks pays for its frame along with its first line."""

from collections.abc import Mapping
from typing import Literal

Block = Literal["memories", "turns"]


class Budget:
    def __init__(self, tokens: int, frames: Mapping[Block, int]) -> None:
        self._left = tokens
        self._unpaid_frames = dict(frames)

    def frame(self, block: Block) -> int:
        """0 once it is paid for."""
        return self._unpaid_frames.get(block, 0)

    def room(self, block: Block) -> int:
        return self._left - self.frame(block)

    def spend(self, block: Block, tokens: int) -> bool:
        if tokens > self.room(block):
            return False
        self._left -= tokens + self._unpaid_frames.pop(block, 0)
        return True
