"""One thing to search the catalogue for, and what a search gives."""

from dataclasses import dataclass, field
from typing import Literal

from shop_svc.attributes import head_of
from shop_svc.terms import words_of, written
from tiermem.v1.shop_service_pb2 import Product

MOST_WORDS = 16
Origin = Literal["asked", "typed", "part", "occasion", "memory", "swapped", "category", "loosened"]


@dataclass(frozen=True)
class Keyword:
    words: tuple[str, ...] = ()
    """Every one must match."""
    head: int = -1
    """Which of them names the thing, counted from the end."""
    category: str = ""
    """If set, it stands for all of this category, and has no words."""
    weight: float = field(default=1.0, compare=False)
    origin: Origin = field(default="asked", compare=False)
    memory_id: str = field(default="", compare=False)

    @classmethod
    def of(cls, text: str, weight: float = 1.0, origin: Origin = "asked", memory_id: str = "") -> "Keyword":
        words = words_of(text)[-MOST_WORDS:]
        return cls(words, max(head_of(text), -len(words) or -1), "", weight, origin, memory_id)

    @property
    def text(self) -> str:
        return self.category or written(self.words)

    @property
    def up_to_head(self) -> tuple[str, ...]:
        return self.words[: self.head % len(self.words) + 1]


@dataclass(frozen=True)
class Fit:
    """How a product matches a keyword, beyond having all its words."""

    in_order: bool = False
    in_title: bool = False
    heads_title: bool = False
    """As "milk" does "Chocolate Milk", and not "Milk Chocolate"."""
    on_shelf: bool = False
    """Its category is named for the thing."""
    in_department: bool = False
    """The keyword is the name of one of its broader categories."""
    sure: bool = True
    """False for a cake that matches "cookies" only by its category, "cookies cakes"."""


@dataclass(frozen=True)
class Found:
    product: Product
    fit: Fit
