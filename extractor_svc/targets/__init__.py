"""Chooses the memories that a request to forget means.

A memory is chosen when it accounts for every word of the request. Similarity can't do that job, since "I like tea" is
close to "likes coffee": it breaks ties, and decides only for a fact that is held in the other language.
"""

from extractor_svc.targets.choice import choose
from extractor_svc.targets.memory import Memory

__all__ = ["Memory", "choose"]
