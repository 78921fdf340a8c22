"""What the model says of each token, as the columns of one row."""

from typing import Literal

Ending = Literal["", "named", "all"]
"""Whether a span is a value that ends, or words that end every value of its predicate."""

PERSON, FAVORITE = "person", "favorite"
_PREDICATES = """
    name person age birthday city hometown employer occupation education marital_status family diet allergy health pet
    owns likes dislikes favorite skill habit goal constraint budget risk_tolerance reply_style
"""
PREDICATES = ("", *_PREDICATES.split())
"""The first is for a token outside every span."""
ENDINGS: tuple[Ending, ...] = ("", "named", "all")
MOST_TRIMMED = 3

HEADS = {
    "predicate": len(PREDICATES),
    "begins": 2,
    "is_others": 2,
    "ending": len(ENDINGS),
    # A Chinese token may reach past the edge of a value by some characters.
    "trim_start": MOST_TRIMMED + 1,
    "trim_end": MOST_TRIMMED + 1,
}
