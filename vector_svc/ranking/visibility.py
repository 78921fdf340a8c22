"""Which rows a request may see. The rest have no bearing on its answer: they lend no words and sway no statistic."""

from datetime import UTC, datetime, timedelta

import numpy as np

from language.values.conflicts import conflict
from language.values.keys import key_of
from svc_kit.memory.vocabulary import Vocabulary
from tiermem.internal.v1.vector_pb2 import FindRequest
from tiermem.v1.memory_pb2 import KIND_EPISODE, KIND_FACT
from vector_svc.ranking.segments import label, metadata_labels
from vector_svc.ranking.table import Mask, Table

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_VOCABULARY = Vocabulary()


def knowable(table: Table, request: FindRequest, now: datetime) -> Mask:
    """Before `kinds` and `filter` narrow it: a search for facts alone may still follow a relationship."""
    return _in_scope(table, request, table["alive"] & _in_time(table, request, now))


def visible(table: Table, request: FindRequest, now: datetime) -> Mask:
    search, time = request.search, table["time"]
    mask = knowable(table, request, now)
    if search.kinds:
        mask &= np.logical_or.reduce([table["kind"] == kind for kind in search.kinds])
    if search.filter.session_id:
        mask &= table.labelled(label("session", search.filter.session_id))
    if search.filter.HasField("start"):
        mask &= time >= search.filter.start.ToMicroseconds()
    if search.filter.HasField("end"):
        mask &= time < search.filter.end.ToMicroseconds()
    for wanted in metadata_labels(search.filter.metadata):
        mask &= table.labelled(wanted)
    return mask


def _in_time(table: Table, request: FindRequest, now: datetime) -> Mask:
    search, time, kind = request.search, table["time"], table["kind"]
    mask: Mask
    if search.HasField("as_of"):
        moment = search.as_of.ToMicroseconds()
        mask = (time <= moment) & (moment < table["valid_to"])
    else:
        # A message dated ahead of our clock has still been said.
        moment = (now - _EPOCH) // timedelta(microseconds=1)
        mask = ((time <= moment) | (kind != KIND_FACT)) & (moment < table["valid_to"])
    if request.HasField("retained_from"):
        mask &= (kind != KIND_EPISODE) | (time >= request.retained_from.ToMicroseconds())
    return mask


def _in_scope(table: Table, request: FindRequest, current: Mask) -> Mask:
    if request.every_scope:
        return current
    own = current & table.labelled(label("scope", request.search.scope))
    if request.search.scope_only or not request.search.scope:
        return own
    slot = table["slot"]
    hidden = np.isin(slot, slot[own & (slot != 0)])
    unscoped = current & table.labelled(label("scope", "")) & ~hidden
    unscoped[_contradicted(table, unscoped, own)] = False
    return own | unscoped


def _contradicted(table: Table, unscoped: Mask, own: Mask) -> list[int]:
    """The unscoped diets and reply styles that one of the scope's own repeats or conflicts with."""
    slot = table["adding_slot"]
    rows = []
    for each in np.unique(slot[own & (slot != 0)]):
        values = {table.hit(int(row)).value for row in np.flatnonzero(own & (slot == each))}
        for row in map(int, np.flatnonzero(unscoped & (slot == each))):
            hit = table.hit(row)
            predicate = _VOCABULARY[hit.predicate]
            repeated = key_of(hit.value, predicate) in {key_of(value, predicate) for value in values}
            if repeated or any(conflict(hit.predicate, hit.value, value) for value in values):
                rows.append(row)
    return rows
