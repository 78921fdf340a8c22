"""Runs an import, and tells how it goes."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.json_files import open_file
from tiermem_cli.files.memories import formats
from tiermem_cli.files.memories.container import unpack
from tiermem_cli.files.memories.records import LeftOut, Notice, Reading, Record
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.tables import note, show
from tiermem_cli.remote.import_batches import Sender, Tally

_NOUNS = {"episode": "message", "tiermem_export": "choice of consent"}


def import_file(client: tiermem.Client, path: Path, user: str | None, as_json: bool) -> None:
    if user == "":
        raise CommandError("--user is empty. Name a user, or leave it out to take those that the file names.")
    sender = Sender(client, user or "", lambda fault: note(f"Skipped {fault.place}: {fault.reason}"))
    with open_file(path) as file:
        container = unpack(file, str(path))
        format_, readings = formats.read(container.parts, str(path))
        if not (user or format_.names_users):
            raise CommandError(f"A {format_.title} does not say whose it is. Add --user.")
        try:
            with progress("Importing, in KB", container.size // 1024 + 1) as advance:
                for reading in _until_broken(readings, sender):
                    if isinstance(reading, Record):
                        sender.add(reading)
                    elif isinstance(reading, Notice):
                        note(reading.text)
                    elif isinstance(reading, LeftOut):
                        sender.tally.left_out.append(reading)
                    else:
                        sender.skip(reading)
                    advance(container.position() // 1024)
                sender.flush()
        except (CommandError, tiermem.TiermemError) as error:
            if not sender.tally.stored:
                raise
            so_far = count(sender.tally.stored.total(), "record")
            raise CommandError(f"{error} It stopped after {so_far}; running it again adds only the rest.") from None
    _sum_up(sender.tally, format_.title, as_json)


def _until_broken(readings: Iterator[Reading], sender: Sender) -> Iterator[Reading]:
    """What was read before the file broke off is still sent."""
    try:
        yield from readings
    except CommandError:
        sender.flush()
        raise


def _sum_up(tally: Tally, title: str, as_json: bool) -> None:
    imported, skipped = tally.stored.total(), tally.skipped.total()
    report = {"format": title, "imported": imported, "known": tally.known, "skipped": skipped}
    details = {
        "stored": dict(tally.stored),
        "skipped_for": dict(tally.skipped),
        "left_out": [*map(asdict, tally.left_out)],
    }
    stored = ", ".join(count(number, _NOUNS.get(kind, kind)) for kind, number in tally.stored.items())
    show(
        report | details | {"users": sorted(tally.users)},
        as_json,
        f"Imported {count(imported, 'record')} for {count(len(tally.users), 'user')} ({title}); "
        f"{tally.known:,} already there or forgotten; {skipped:,} skipped.",
        *[f"  Stored {stored}."] * bool(stored),
        *(f"  Left out {count(each.count, each.noun)}: {each.why}." for each in tally.left_out),
        *(f"  Skipped {number:,}: {reason}" for reason, number in tally.skipped.items()),
    )
    if skipped and not (imported or tally.known):
        raise CommandError("Every record was skipped.")
