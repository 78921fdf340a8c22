"""Ranks one user's memories for a request, by keywords, meaning, conversation, speaker and date. No I/O.

`segments` reads items, and `table` holds them. `visibility` filters the rows, and `query` and `intent` read the
request. In `signals`, a first pass scores every passage roughly, and a second measures the best passage of the best 200
items, or twice the limit if that is more. `scoring` sums those signals by `weights` and, for a context, drops the weak
hits. `people` adds what is known of those who are asked about.
"""

from vector_svc.ranking.index import UserIndex
from vector_svc.ranking.passages import texts_to_embed, vector_count
from vector_svc.ranking.query import query_texts
from vector_svc.ranking.segments import SEGMENT_FORMAT, segment_of

__all__ = ["SEGMENT_FORMAT", "UserIndex", "query_texts", "segment_of", "texts_to_embed", "vector_count"]
