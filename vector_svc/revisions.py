"""A message that has lost words is indexed as a new item, so that no vector of its old text can be taken for it."""

from collections.abc import Iterable

from tiermem.internal.v1.work_pb2 import Item

_SEQ_BITS = 44
SEQ_MASK = (1 << _SEQ_BITS) - 1
"""The bits of an indexed item's `seq` that fact_svc knows it by. The revision stands above them."""


def as_indexed(items: Iterable[Item]) -> list[Item]:
    """Each earlier revision comes as an item that is gone."""
    indexed = []
    for item in items:
        seqs = [item.seq | revision << _SEQ_BITS for revision in range(item.revision + 1)]
        indexed += [Item(seq=seq, version=item.version, gone=True) for seq in seqs[:-1]]
        if item.revision:
            item = Item.FromString(item.SerializeToString())
            item.seq, item.revision = seqs[-1], 0
        indexed.append(item)
    return indexed
