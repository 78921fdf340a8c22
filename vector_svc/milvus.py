"""Blocking calls to Milvus, and the layout of the collection: one row for each vector, with its ids."""

import base64
import logging
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from svc_kit.settings import PREFIX
from tiermem.errors import Unavailable
from vector_svc.embedding import Vectors, packed, unpacked

os.environ.setdefault("PYTHON_DOTENV_DISABLED", "1")  # or importing pymilvus loads any .env that it finds

import pymilvus

# Its import sets up loggers of its own, which repeat with a traceback each failure that is reported here.
for _name in [name for name in logging.root.manager.loggerDict if name.partition(".")[0] == "pymilvus"]:
    logging.getLogger(_name).setLevel(logging.CRITICAL)

COLLECTION_PREFIX = "tiermem_"

# Explicit ones: with a partition key, Lite's searches slow down with all users' rows.
_PARTITIONS = 64
_IDS_A_CALL = 2000
_NOTE = "tiermem.note"
_QUICK, _PATIENT, _SLOW = 5.0, 15.0, 120.0  # seconds
# Or a full Milvus holds every user's vectors in memory, though few users are active at once. Lite ignores it.
_MAPPED = {"mmap.enabled": "true"}
_CHANNEL = {
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 500,
    "grpc.enable_http_proxy": 0,  # a proxy that is set for downloads must not get the vectors or the token
}


class Milvus:
    def __init__(self, uri: str, token: str) -> None:
        with _translated():
            self._client = pymilvus.MilvusClient(
                uri, token=token, timeout=_QUICK, dedicated=True, grpc_options=_CHANNEL
            )
            try:
                self.is_lite = "lite" in self._client.get_server_version(timeout=_QUICK)
            except Exception:
                self._client.close()
                raise

    def close(self) -> None:
        self._client.close()

    def collections(self) -> list[str]:
        """Ours, made with whichever embedder."""
        with _translated():
            names = self._client.list_collections(timeout=_QUICK)
        return [name for name in names if name.startswith(COLLECTION_PREFIX)]

    def create(self, name: str, dimensions: int, note: str) -> None:
        kind = pymilvus.DataType
        schema = self._client.create_schema()
        schema.add_field("id", kind.VARCHAR, is_primary=True, max_length=64)
        schema.add_field("owner", kind.INT64)
        schema.add_field("passages", kind.INT64)
        schema.add_field("vector", kind.FLOAT_VECTOR, dim=dimensions)
        # The vector again, as one string: a user's vectors are read three times faster than as lists of floats.
        schema.add_field("packed", kind.VARCHAR, max_length=len(_pack(np.zeros(dimensions, np.float32))))
        with _translated():
            self._client.create_collection(name, schema=schema, properties={_NOTE: note, **_MAPPED}, timeout=_SLOW)

    def note(self, name: str) -> str:
        with _translated():
            return str(self._client.describe_collection(name, timeout=_PATIENT)["properties"].get(_NOTE, ""))

    def drop(self, name: str) -> None:
        with _translated():
            self._client.drop_collection(name, timeout=_SLOW)

    def is_loaded(self, name: str) -> bool:
        with _translated():
            return bool(self._client.get_load_state(name, timeout=_QUICK)["state"].name == "Loaded")

    def load(self, name: str) -> None:
        """Make the collection ready for use, finishing a creation that was cut short."""
        with _translated():
            present = self._client.list_partitions(name, timeout=_PATIENT)
            for partition in map(_partition, range(_PARTITIONS)):
                if partition not in present:
                    self._client.create_partition(name, partition, timeout=_PATIENT)
            if not self._client.list_indexes(name, timeout=_PATIENT):
                index = self._client.prepare_index_params()
                # Under a filter as narrow as one owner, Lite's approximate indexes miss most neighbours.
                index.add_index("vector", index_type="FLAT" if self.is_lite else "AUTOINDEX", metric_type="IP")
                self._client.create_index(name, index, timeout=_SLOW, sync=not self.is_lite)
                if not self.is_lite:
                    self._map_index(name)
            self._client.load_collection(name, timeout=_SLOW)

    def _map_index(self, name: str) -> None:
        """The collection's property covers only its fields, and AUTOINDEX takes no option while it is being made."""
        for index in self._client.list_indexes(name, timeout=_PATIENT):
            # A Milvus that manages its own indexes refuses, as does one that another replica has just told to load.
            with suppress(pymilvus.MilvusException):
                self._client.alter_index_properties(name, index, _MAPPED, timeout=_PATIENT)

    def flush(self, name: str) -> None:
        with _translated():
            self._client.flush(name, timeout=_SLOW)

    def upsert(self, name: str, owner: int, vectors: Mapping[int, Vectors]) -> None:
        rows = [
            {
                "id": f"{owner}:{seq}:{number}",
                "owner": owner,
                "passages": len(passages),
                "vector": vector.tolist(),
                "packed": _pack(vector),
            }
            for seq, passages in vectors.items()
            for number, vector in enumerate(passages)
        ]
        with _translated():
            self._client.upsert(name, rows, partition_name=_partition(owner), timeout=_PATIENT)

    def delete(self, name: str, owner: int, passages: Mapping[int, int]) -> None:
        # Backwards, so that the first passage, by which an item is known to be stored, is the last to go.
        for ids in _in_calls(_ids(owner, passages)[::-1]):
            with _translated():
                self._client.delete(name, ids=ids, partition_name=_partition(owner), timeout=_PATIENT)

    def erase(self, name: str, owner: int) -> int:
        """Gives how many vectors the owner had."""
        where, partition = f"owner == {owner:d}", _partition(owner)
        with _translated():
            (counted,) = self._client.query(
                name, where, ["count(*)"], partition_names=[partition], consistency_level="Strong", timeout=_PATIENT
            )
            if count := int(counted["count(*)"]):
                self._client.delete(
                    name, filter=where, partition_name=partition, consistency_level="Strong", timeout=_SLOW
                )
        return count

    def stored(self, name: str, owner: int, seqs: Sequence[int]) -> dict[int, int]:
        """How many passages each of these items has, if it is stored. It sees every replica's writes."""
        rows = self._get(name, owner, dict.fromkeys(seqs, 1), "passages", "Strong")
        return {_seq_and_passage(row["id"])[0]: row["passages"] for row in rows}

    def vectors(self, name: str, owner: int, passages: Mapping[int, int]) -> dict[int, Vectors]:
        """The vectors of those items that are stored whole."""
        found: dict[int, dict[int, bytes]] = defaultdict(dict)
        for row in self._get(name, owner, passages, "packed", "Session"):
            seq, number = _seq_and_passage(row["id"])
            found[seq][number] = base64.b64decode(row["packed"])
        return {
            seq: unpacked(b"".join(rows[number] for number in range(len(rows))), len(rows))
            for seq, rows in found.items()
            if len(rows) == passages[seq]
        }

    def nearest(self, name: str, owner: int, queries: Vectors, limit: int) -> dict[int, int]:
        """The items that hold the passages nearest to each query, with how many passages each has."""
        with _translated():
            found = self._client.search(
                name,
                queries.tolist(),
                anns_field="vector",
                filter=f"owner == {owner:d}",
                limit=limit,
                output_fields=["passages"],
                partition_names=[_partition(owner)],
                timeout=_PATIENT,
            )
        return {_seq_and_passage(hit["id"])[0]: hit["entity"]["passages"] for hits in found for hit in hits}

    def _get(self, name: str, owner: int, passages: Mapping[int, int], field: str, consistency: str) -> list[Any]:
        rows = []
        for ids in _in_calls(_ids(owner, passages)):
            with _translated():
                rows += self._client.get(
                    name,
                    ids,
                    output_fields=[field],
                    partition_names=[_partition(owner)],
                    consistency_level=consistency,
                    timeout=_PATIENT,
                )
        return rows


def _pack(vector: Vectors) -> str:
    return base64.b64encode(packed(vector[None])).decode()


def _partition(owner: int) -> str:
    return f"owners_{owner % _PARTITIONS}"


def _ids(owner: int, passages: Mapping[int, int]) -> list[str]:
    return [f"{owner}:{seq}:{number}" for seq, count in passages.items() for number in range(count)]


def _seq_and_passage(row_id: str) -> tuple[int, int]:
    _, seq, number = row_id.split(":")
    return int(seq), int(number)


def _in_calls(ids: list[str]) -> Iterator[list[str]]:
    return (ids[at : at + _IDS_A_CALL] for at in range(0, len(ids), _IDS_A_CALL))


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # pymilvus lets gRPC's errors through, and a closed client raises others still
        # Its own message may hold the URI, and so a password.
        raise Unavailable(
            f"Milvus failed or can't be reached ({type(error).__name__})."
            f" If this lasts, check its log, {PREFIX}MILVUS_URI and {PREFIX}MILVUS_TOKEN."
        ) from None
