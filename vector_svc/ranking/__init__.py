"""Ranks one user's memories for a request, by keywords, meaning, conversation, speaker and date. No I/O.

`visibility` filters the rows, and `query` and `intent` read the request. In `signals`, a first pass scores every
passage roughly, and a second measures the best 200, or twice the limit if that is more. `scoring` sums those signals by
`weights` and, for a context, drops the weak hits. `people` adds what is known of those who are asked about.
"""

from vector_svc.ranking.index import UserIndex
from vector_svc.ranking.passages import PASSAGE_FORMAT, texts_to_embed
from vector_svc.ranking.query import query_texts

__all__ = ["PASSAGE_FORMAT", "UserIndex", "query_texts", "texts_to_embed"]
