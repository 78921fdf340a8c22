"""Loads labelled conversations into indexes, as the service would."""

import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from gateway.handlers.build_context import DEFAULT_MAX_TOKENS
from gateway.prompt.context import ContextInput, pack
from gateway.prompt.selection import Needed
from gateway.prompt.templates import templates_for
from svc_kit.clock import to_timestamp
from svc_kit.settings import Settings
from tiermem.internal.v1.vector_pb2 import FindRequest, Match
from tiermem.internal.v1.work_pb2 import Item
from tiermem.v1.admin_service_pb2 import Policy
from tiermem.v1.memory_pb2 import KIND_EPISODE, ROLE_ASSISTANT, ROLE_USER, Hit
from tiermem.v1.memory_service_pb2 import SearchRequest
from vector_svc.embedding import Role, Vectors
from vector_svc.embedding.calibration import Calibrator, calibration_of
from vector_svc.embedding.choice import embedder_for
from vector_svc.ranking import UserIndex, query_texts, segment_of, texts_to_embed
from vector_svc.ranking.index import Queries

NOW = datetime(2026, 1, 1, tzinfo=UTC)
FOLDS = 5
_HITS = 62


class Embeddings:
    """The vectors of the embedder that the settings name, kept in a file from one run to the next."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._settings = Settings()  # type: ignore[call-arg, unused-ignore]
        self._embedder = embedder_for(self._settings)
        self._calibration = calibration_of(Calibrator(self._embedder).measures())
        self._known: dict[str, Vectors] = {}
        if file.exists():
            with np.load(file) as saved:
                self._known = dict(zip(saved["keys"].tolist(), saved["vectors"], strict=True))

    def __call__(self, texts: Sequence[str], role: Role = "passage") -> Vectors:
        model = f"{self._embedder.identity} {role} {self._settings.embedding_query_prefix}"
        keys = [sha256(f"{model} {text}".encode()).hexdigest()[:24] for text in texts]
        if new := {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}:
            with ThreadPoolExecutor(os.cpu_count()) as threads:
                rows = threads.map(lambda text: self._embedder.encode([text], role)[0], new.values())
                self._known.update(zip(new, rows, strict=True))
        return np.array([self._known[key] for key in keys])

    def queries(self, request: FindRequest) -> Queries:
        texts = query_texts(request)
        return self._calibration.embedded(texts, self(texts, "query"))

    def save(self) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(self._file, keys=list(self._known), vectors=np.array(list(self._known.values())))


@dataclass(frozen=True)
class Case:
    """A question to one user's memory."""

    index: UserIndex
    fold: int
    text: str
    kind: str
    evidence: frozenset[int]
    """The seqs of the messages that answer it."""

    def request(self, limit: int, *, strong_only: bool = False) -> FindRequest:
        return FindRequest(search=SearchRequest(query=self.text, limit=limit), strong_only=strong_only)

    def search(self, embed: Embeddings | None, limit: int, *, strong_only: bool = False) -> list[Match]:
        request = self.request(limit, strong_only=strong_only)
        return self.index.search(request, embed.queries(request) if embed else None, NOW)

    def context(self, embed: Embeddings) -> list[Match]:
        """As the gateway fills one for a new session, but with no classifier in front and no facts to show."""
        material = ContextInput(self.text, Needed(hits=True), found=self.search(embed, _HITS, strong_only=True))
        return pack(material, DEFAULT_MAX_TOKENS, templates_for(self.text, Policy()), UTC, NOW).matches

    def recall(self, matches: Sequence[Match]) -> float:
        return len(self.evidence & {match.seq for match in matches}) / len(self.evidence)


def read_lines(file: Path) -> list[dict[str, Any]]:
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def load(file: Path, embed: Embeddings) -> list[Case]:
    cases = []
    for number, user in enumerate(read_lines(file)):
        items = [item_of(seq, message) for seq, message in enumerate(user["messages"], 1)]
        texts = {item.seq: texts_to_embed(item) for item in items}
        embed([text for passages in texts.values() for text in passages])  # on every core
        index = UserIndex()
        index.apply(segment_of(items))
        index.set_vectors({seq: embed(passages) for seq, passages in texts.items()})
        seqs = {item.hit.message_id: item.seq for item in items}
        for question in user["questions"]:
            evidence = frozenset(seqs[message] for message in question["evidence"])
            cases.append(Case(index, number % FOLDS, question["text"], question["kind"], evidence))
    return cases


def item_of(seq: int, message: dict[str, Any]) -> Item:
    said = datetime.fromisoformat(message["time"]).replace(tzinfo=UTC) if message["time"] else NOW
    hit = Hit(
        kind=KIND_EPISODE,
        role=ROLE_ASSISTANT if message.get("role") == "assistant" else ROLE_USER,
        text=message["text"],
        name=message["speaker"],
        session_id=message["session"],
        message_id=message["id"],
        created_at=to_timestamp(said),
    )
    return Item(seq=seq, version=seq, hit=hit)
