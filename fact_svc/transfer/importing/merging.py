"""One call's records, kind by kind, each kind after those that it refers to."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from fact_svc.messages.storing import Schedule
from fact_svc.store import audit, idempotency
from fact_svc.store.writer import Writer
from fact_svc.tenants.privacy import change_consent
from fact_svc.transfer.exporting import EXPORT_FORMAT
from fact_svc.transfer.importing.batch import Batch, NotNew
from fact_svc.transfer.importing.changes import import_changes, import_snapshots
from fact_svc.transfer.importing.episodes import import_episodes, import_uses
from fact_svc.transfer.importing.memories import queue_for_extraction
from fact_svc.transfer.importing.people import import_people
from fact_svc.transfer.importing.statements import import_statements
from tiermem.errors import InvalidArgument
from tiermem.v1.export_pb2 import ExportedTombstone
from tiermem.v1.memory_service_pb2 import ExportHeader, ImportRecordsRequest, ImportRecordsResponse


async def import_records(
    writer: Writer, request: ImportRecordsRequest, forget_requests: Collection[int], schedule: Schedule
) -> ImportRecordsResponse:
    if (earlier := await idempotency.earlier_reply(writer.db, "ImportRecords", request.request_id)) is not None:
        return ImportRecordsResponse.FromString(earlier)
    writer.need_long_term()
    batch, kinds = Batch(writer), defaultdict[str, dict[int, Any]](dict)
    for index, record in enumerate(request.records):
        if kind := record.WhichOneof("record"):
            kinds[kind][index] = getattr(record, kind)
        else:
            batch.response.skipped.add(index=index, reason="It is empty.")
    if any(header.format != EXPORT_FORMAT for header in kinds["tiermem_export"].values()):
        raise InvalidArgument.of("format", f"is not {EXPORT_FORMAT}, the one that this version reads. Upgrade Tiermem.")

    writer.set_reason("import", "the caller", "imported it", "It was in a file.")
    writer.provisional = True
    await import_episodes(batch, kinds["episode"], forget_requests, schedule)
    await import_people(batch, kinds["profile"], kinds["relationship"], kinds["event"])
    await queue_for_extraction(batch, kinds["statement"].values(), schedule)
    await import_statements(batch, kinds["statement"])
    await import_uses(batch, kinds["use"])
    await import_changes(batch, kinds["change"])
    await import_snapshots(batch, kinds["snapshot"])
    await _import_tombstones(batch, kinds["tombstone"])
    await _import_consent(batch, kinds["tiermem_export"], request.user)

    response = batch.response
    response.imported.sort()
    response.skipped.sort(key=lambda each: each.index)
    if response.imported:
        await audit.record(writer.db, writer.actor, "user.imported", user=request.user, records=len(response.imported))
    await idempotency.keep_reply(
        writer.db, "ImportRecords", request.request_id, writer.now, response.SerializeToString()
    )
    return response


async def _import_tombstones(batch: Batch, tombstones: Mapping[int, ExportedTombstone]) -> None:
    places = {tombstone.id: index for index, tombstone in tombstones.items()}
    batch.response.imported.extend(places[each] for each in await batch.spend(places))


async def _import_consent(batch: Batch, headers: Mapping[int, ExportHeader], user: str) -> None:
    """A choice that the user made here stands. A file can't give consent: without it, nothing is imported."""
    has_chosen = batch.writer.owner["consent"] is not None
    for index, header in headers.items():
        with batch.taking(index):
            if has_chosen or not header.consent.chosen:
                raise NotNew
            await change_consent(batch.writer, user, header.consent.long_term)
            has_chosen = True
