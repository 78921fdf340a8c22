"""Reads items into a *segment*: all that an index needs of them, in a form that it takes in without reading a word."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from hashlib import blake2b

import numpy as np
from google.protobuf.json_format import MessageToDict
from google.protobuf.struct_pb2 import Struct

from language import words
from language.dates import zone_named
from language.stems import search_form
from language.values.conflicts import MAY_CONFLICT
from svc_kit.memory.vocabulary import ME, query_words
from tiermem.internal.v1.vector_pb2 import Segment
from tiermem.internal.v1.work_pb2 import Item
from tiermem.v1.memory_pb2 import FACT_TYPE_CONSTRAINT, KIND_EPISODE, KIND_FACT, ROLE_ASSISTANT, ROLE_TOOL
from vector_svc.embedding import Vectors, packed
from vector_svc.ranking.passages import is_long_reply, split
from vector_svc.ranking.traits import traits_of
from vector_svc.revisions import SEQ_MASK

SEGMENT_FORMAT = 1
"""Raised whenever `segment_of` would give something else for the same items, since stored segments are then stale."""

BETWEEN = "\0"
"""The parts of a label. No stored text has this character."""

ROW = np.dtype(
    [
        ("seq", "<i8"),
        ("key", "<i8"),  # with the revision
        ("version", "<i8"),
        ("part", "<i4"),  # which passage of its item
        ("long_reply", "?"),  # its passages share one vector
        ("kind", "i1"),
        ("role", "i1"),
        ("outdated", "?"),
        ("constrains", "?"),
        ("time", "<i8"),  # microseconds, like the next two
        ("stored", "<i8"),
        ("valid_to", "<i8"),
        ("slot", "<i8"),  # equal for single-valued facts of one subject and predicate, else 0
        ("adding_slot", "<i8"),  # the same for diets and reply styles, which exclude each other only if they conflict
        ("thread", "<i8"),  # equal for the messages of one session and scope
        ("speaker", "<i8"),
        ("length", "<f4"),  # in terms
        # The rest are `Traits`.
        ("asks", "?"),
        ("first_person", "?"),
        ("points_back", "?"),
        ("states_a_taste", "?"),
        ("instructs", "?"),
        ("other_language", "?"),
        ("has_name", "?"),
        ("has_number", "?"),
        ("has_time", "?"),
        ("first_day", "<i4"),
        ("last_day", "<i4"),
    ]
)
COLUMNS = ROW.names or ()

_FOREVER = np.iinfo(np.int64).max


def segment_of(items: Sequence[Item], vectors: Mapping[int, Vectors] | None = None) -> Segment:
    """The items are in the order of their versions. `vectors`, if given, has those of each that is not gone."""
    latest = {item.seq: item for item in items}.values()
    kept = [item for item in latest if not item.gone]
    segment = Segment(gone=[item.seq for item in latest if item.gone])
    by_term, by_label, by_name, by_tie = (defaultdict[str, list[int]](list) for _ in range(4))
    records: list[tuple[float, ...]] = []
    for item in kept:
        asking, shared = _asking_terms(item), _item_columns(item)
        entry = _entry(item, asking)
        segment.entries.append(entry.SerializeToString())
        said_on = datetime.fromtimestamp(item.hit.created_at.seconds, zone_named(item.time_zone)).date()
        for part, text in enumerate(split(item.hit.text)):
            normalised = search_form(text)
            tokens = words.tokens(normalised)
            said = words.terms(tokens)
            terms = [*said, *(term for term in asking if term not in said)]
            segment.texts.append(text)
            segment.terms.append(" ".join(terms))
            for rows, keys in (
                (by_term, terms),
                (by_label, entry.labels),
                (by_name, entry.names),
                (by_tie, entry.ties),
            ):
                for key in keys:
                    rows[key].append(len(records))
            values = shared | traits_of(text, normalised, tokens, said_on)._asdict()
            values |= {"part": part, "length": len(said)}
            records.append(tuple(values[name] for name in COLUMNS))
    segment.rows = np.array(records, ROW).tobytes()
    for name, rows in {"by_term": by_term, "by_label": by_label, "by_name": by_name, "by_tie": by_tie}.items():
        _fill(getattr(segment, name), rows)
    if vectors is not None:
        segment.vectors = b"".join(packed(vectors[item.seq]) for item in kept)
    return segment


def label(*parts: str) -> str:
    """What a filter matches exactly, such as a scope's name after "scope"."""
    return BETWEEN.join(parts)


def metadata_labels(metadata: Struct) -> list[str]:
    if not metadata.fields:
        return []
    return [label("metadata", key, json.dumps(value, sort_keys=True)) for key, value in MessageToDict(metadata).items()]


def _fill(postings: Segment.Postings, rows: Mapping[str, Sequence[int]]) -> None:
    postings.keys.extend(rows)
    postings.counts = np.array([len(each) for each in rows.values()], "<i4").tobytes()
    postings.rows = np.array([row for each in rows.values() for row in each], "<i4").tobytes()


def _entry(item: Item, asking: Iterable[str]) -> Segment.Entry:
    hit, others = item.hit, [person for person in item.people if person.identity != ME]
    entry = Segment.Entry(hit=hit, names=words.tokens(search_form(hit.name)))
    entry.hit.ClearField("text")
    entry.labels.extend([label("scope", hit.scope), *metadata_labels(hit.metadata)])
    entry.labels.extend(label("session", session) for session in {hit.session_id, *item.session_ids} if session)
    entry.labels.extend(label("about", person.identity) for person in others)
    entry.labels.extend(label("asked by", term) for term in asking if item.fact.subject == ME)
    entry.ties.extend(
        label("name", name, person.identity)
        for person in others
        for name in {search_form(name) for name in (person.identity, *person.names)}
    )
    if item.relation_type:
        entry.ties.append(label("relation", search_form(item.relation_type), *(each.identity for each in item.people)))
    return entry


def _asking_terms(item: Item) -> list[str]:
    return sorted(set(words.terms_of(query_words(item.fact.predicate)))) if item.hit.kind == KIND_FACT else []


def _item_columns(item: Item) -> dict[str, float]:
    hit, fact = item.hit, item.fact
    slot = _number(fact.subject, fact.predicate) if hit.kind == KIND_FACT else 0
    return {
        "seq": item.seq & SEQ_MASK,
        "key": item.seq,
        "version": item.version,
        "long_reply": is_long_reply(item),
        "kind": hit.kind,
        "role": ROLE_ASSISTANT if hit.role == ROLE_TOOL else hit.role,  # neither is the user's own word
        "outdated": hit.outdated,
        "constrains": fact.type == FACT_TYPE_CONSTRAINT,
        "time": hit.created_at.ToMicroseconds(),
        "stored": item.stored_at.ToMicroseconds() if item.HasField("stored_at") else _FOREVER,
        "valid_to": fact.valid_to.ToMicroseconds() if fact.HasField("valid_to") else _FOREVER,
        "slot": slot if fact.single else 0,
        "adding_slot": slot if fact.predicate in MAY_CONFLICT else 0,
        "thread": _number(hit.scope, hit.session_id) if hit.kind == KIND_EPISODE else item.seq,
        "speaker": _number(str(hit.role), hit.name),
    }


def _number(*parts: str) -> int:
    """The same in every process, as Python's own hash is not."""
    return int.from_bytes(blake2b(label(*parts).encode(), digest_size=8).digest(), signed=True)
