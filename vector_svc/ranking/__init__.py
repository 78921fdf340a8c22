"""Ranks one user's memories for a request, by keywords, meaning, conversation, speaker and date. No I/O."""

from vector_svc.ranking.index import UserIndex
from vector_svc.ranking.passages import PASSAGE_FORMAT, texts_to_embed
from vector_svc.ranking.query import query_texts

__all__ = ["PASSAGE_FORMAT", "UserIndex", "query_texts", "texts_to_embed"]
