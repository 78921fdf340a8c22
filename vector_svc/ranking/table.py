"""One user's memories as columns, a row for each passage, kept up to date item by item."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct
from numpy.typing import NDArray

from language import words
from language.dates import zone_named
from language.stems import search_form
from language.values.conflicts import MAY_CONFLICT
from svc_kit.memory.vocabulary import ME, query_words
from tiermem.internal.v1.work_pb2 import Item
from tiermem.v1.memory_pb2 import FACT_TYPE_CONSTRAINT, KIND_EPISODE, KIND_FACT, Hit
from vector_svc.ranking.passages import split
from vector_svc.ranking.postings import Postings, TermPostings
from vector_svc.ranking.traits import traits_of
from vector_svc.revisions import SEQ_MASK

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Label = tuple[str, ...]
"""What a filter matches exactly, such as `("scope", "shopping")`."""

_FOREVER = np.iinfo(np.int64).max
_BYTES_PER_ITEM = 900  # Python's own objects, on the high side


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    terms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Entry:
    """It holds tuples, and not lists, for the garbage collector to pass over."""

    rows: tuple[int, ...]
    hit: bytes
    """Serialised and without its text: a message object would keep its whole page of the feed alive."""
    labels: tuple[Label, ...]
    names: tuple[str, ...]
    ties: tuple[Label, ...]
    nbytes: int


_COLUMNS: dict[str, type] = {
    "alive": np.bool_,
    "embedded": np.bool_,
    "seq": np.int64,
    "key": np.int64,  # with the revision
    "part": np.int32,  # which passage of its item
    "kind": np.int8,
    "role": np.int8,
    "outdated": np.bool_,
    "constrains": np.bool_,
    "time": np.int64,  # microseconds, like `valid_to`
    "valid_to": np.int64,
    "slot": np.int64,  # equal for single-valued facts of one subject and predicate, else 0
    "adding_slot": np.int64,  # the same for diets and for reply styles, which exclude each other only if they conflict
    "thread": np.int64,  # equal for the messages of one session and scope
    "speaker": np.int64,
    "length": np.float32,  # in terms
    # The rest are `Traits`.
    "asks": np.bool_,
    "first_person": np.bool_,
    "points_back": np.bool_,
    "states_a_taste": np.bool_,
    "other_language": np.bool_,
    "has_name": np.bool_,
    "has_time": np.bool_,
    "first_day": np.int32,
    "last_day": np.int32,
}


class Table:
    """The rows of an item that is gone are wiped and used again, so nothing of it stays."""

    def __init__(self) -> None:
        self.columns: dict[str, NDArray[Any]] = {name: np.zeros(0, kind) for name, kind in _COLUMNS.items()}
        self.vectors: Floats = np.zeros((0, 0), np.float32)
        self.passages: dict[int, Passage] = {}
        self.by_term = TermPostings()
        self.by_label = Postings[Label]()
        self.by_name = Postings[str]()
        """By each word of the speaker's name."""
        self.by_tie = Postings[Label]()
        """By `("name", a name, its identity)`, and a relationship by `("relation", its type, from, to)`."""
        self.unembedded: dict[int, int] = {}
        self.size = 0
        """No row from here on has ever been used."""
        self._entries: dict[int, _Entry] = {}
        self._free: list[int] = []
        self._entry_bytes = 0

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column][: self.size]

    @property
    def nbytes(self) -> int:
        postings = self.by_term.nbytes + self.by_label.nbytes + self.by_name.nbytes + self.by_tie.nbytes
        return self._entry_bytes + postings + sum(column.nbytes for column in (self.vectors, *self.columns.values()))

    def labelled(self, *labels: Label) -> Mask:
        """The rows that have any of these labels."""
        mask = np.zeros(self.size, np.bool_)
        for label in labels:
            mask[self.by_label[label]] = True
        return mask

    def hit(self, row: int) -> Hit:
        hit = Hit.FromString(self._entries[int(self.columns["key"][row])].hit)
        hit.text = self.passages[row].text
        return hit

    def apply(self, items: Sequence[Item]) -> None:
        latest = {item.seq: item for item in items}
        changed = [seq for seq in latest if seq in self._entries]
        # An item's text never changes, so its vectors outlive a change.
        vectors = {seq: self.vectors[[*self._entries[seq].rows]] for seq in changed if seq not in self.unembedded}
        self._remove(changed)
        self._add([item for item in latest.values() if not item.gone])
        self.set_vectors(vectors)

    def set_vectors(self, vectors: Mapping[int, NDArray[Any]]) -> None:
        for seq, matrix in vectors.items():
            if (entry := self._entries.get(seq)) is None:
                continue
            width = self.vectors.shape[1] or matrix.shape[-1]
            if matrix.shape != (len(entry.rows), width):
                raise ValueError(f"Item {seq} needs vectors of shape {(len(entry.rows), width)}, not {matrix.shape}.")
            if not self.vectors.shape[1]:
                self.vectors = np.zeros((len(self.vectors), width), np.float32)
            rows = list(entry.rows)
            self.vectors[rows] = matrix
            self.columns["embedded"][rows] = True
            self.unembedded.pop(seq, None)

    def _remove(self, seqs: list[int]) -> None:
        entries = [self._entries.pop(seq) for seq in seqs]
        rows = [row for entry in entries for row in entry.rows]
        if not rows:
            return
        for seq in seqs:
            self.unembedded.pop(seq, None)
        for column in (self.vectors, *self.columns.values()):
            column[rows] = 0
        alive = self.columns["alive"]
        self.by_term.prune((term for row in rows for term in self.passages.pop(row).terms), alive)
        self.by_label.prune((label for entry in entries for label in entry.labels), alive)
        self.by_name.prune((name for entry in entries for name in entry.names), alive)
        self.by_tie.prune((tie for entry in entries for tie in entry.ties), alive)
        self._entry_bytes -= sum(entry.nbytes for entry in entries)
        self._free += rows

    def _add(self, items: Iterable[Item]) -> None:
        rows: list[int] = []
        records: list[dict[str, float]] = []
        for item in items:
            texts = split(item.hit.text)
            entry = self._entries[item.seq] = _entry(item, [self._take_row() for _ in texts])
            self._entry_bytes += entry.nbytes
            self.unembedded[item.seq] = len(texts)
            shared = _item_columns(item)
            said_on = datetime.fromtimestamp(item.hit.created_at.seconds, zone_named(item.time_zone)).date()
            for part, (row, text) in enumerate(zip(entry.rows, texts, strict=True)):
                normalised = search_form(text)
                tokens = words.tokens(normalised)
                terms = tuple(words.terms(tokens))
                traits = traits_of(text, normalised, tokens, said_on)
                unsaid = (term for term in _asking_terms(item) if term not in terms)
                self.passages[row] = Passage(text, (*terms, *unsaid))
                self.by_term.add(row, self.passages[row].terms)
                self.by_label.add(row, entry.labels)
                self.by_name.add(row, entry.names)
                self.by_tie.add(row, entry.ties)
                records.append(shared | traits._asdict() | {"part": part, "length": len(terms)})
            rows += entry.rows
        self._make_room()
        at = np.array(rows, np.intp)
        for name, column in self.columns.items():
            column[at] = [record[name] for record in records]

    def _take_row(self) -> int:
        if self._free:
            return self._free.pop()
        self.size += 1
        return self.size - 1

    def _make_room(self) -> None:
        if self.size > len(self.vectors):
            capacity = self.size + self.size // 4 + 8
            self.vectors = _grown(self.vectors, capacity)
            self.columns = {name: _grown(column, capacity) for name, column in self.columns.items()}


def metadata_labels(metadata: Struct) -> list[Label]:
    if not metadata.fields:
        return []
    return [("metadata", key, json.dumps(value, sort_keys=True)) for key, value in MessageToDict(metadata).items()]


def _entry(item: Item, rows: list[int]) -> _Entry:
    hit = Hit()
    hit.CopyFrom(item.hit)
    hit.ClearField("text")
    labels: list[Label] = [("scope", hit.scope), *metadata_labels(hit.metadata)]
    labels += [("session", session) for session in {hit.session_id, *item.session_ids} if session]
    others = [person for person in item.people if person.identity != ME]
    labels += [("about", person.identity) for person in others]
    labels += [("asked by", term) for term in _asking_terms(item) if item.fact.subject == ME]
    ties: list[Label] = [
        ("name", name, person.identity)
        for person in others
        for name in {search_form(name) for name in (person.identity, *person.names)}
    ]
    if item.relation_type:
        ties.append(("relation", search_form(item.relation_type), *(person.identity for person in item.people)))
    packed = hit.SerializeToString()
    nbytes = _BYTES_PER_ITEM + 2 * len(packed) + 3 * sys.getsizeof(item.hit.text)
    return _Entry(tuple(rows), packed, tuple(labels), tuple(words.tokens(search_form(hit.name))), tuple(ties), nbytes)


def _asking_terms(item: Item) -> set[str]:
    return set(words.terms_of(query_words(item.fact.predicate))) if item.hit.kind == KIND_FACT else set()


def _item_columns(item: Item) -> dict[str, float]:
    hit, fact = item.hit, item.fact
    slot = hash((fact.subject, fact.predicate)) if hit.kind == KIND_FACT else 0
    return {
        "alive": True,
        "embedded": False,
        "seq": item.seq & SEQ_MASK,
        "key": item.seq,
        "kind": hit.kind,
        "role": hit.role,
        "outdated": hit.outdated,
        "constrains": fact.type == FACT_TYPE_CONSTRAINT,
        "time": hit.created_at.ToMicroseconds(),
        "valid_to": fact.valid_to.ToMicroseconds() if fact.HasField("valid_to") else _FOREVER,
        "slot": slot if fact.single else 0,
        "adding_slot": slot if fact.predicate in MAY_CONFLICT else 0,
        "thread": hash((hit.scope, hit.session_id) if hit.kind == KIND_EPISODE else (item.seq,)),
        "speaker": hash((hit.role, hit.name)),
    }


def _grown(column: NDArray[Any], capacity: int) -> NDArray[Any]:
    grown = np.zeros((capacity, *column.shape[1:]), column.dtype)
    grown[: len(column)] = column
    return grown
