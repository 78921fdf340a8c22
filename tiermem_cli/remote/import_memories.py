"""Runs an import, and tells how it goes."""

from collections.abc import Iterator
from pathlib import Path

import tiermem
from tiermem_cli.errors import CommandError
from tiermem_cli.files.json_files import open_file
from tiermem_cli.files.memories import formats
from tiermem_cli.files.memories.container import unpack
from tiermem_cli.files.memories.records import Notice, Reading, Record
from tiermem_cli.output.progress import count, progress
from tiermem_cli.output.tables import note, show
from tiermem_cli.remote.import_batches import Sender, Tally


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
                    else:
                        sender.skip(reading)
                    advance(container.position() // 1024)
                sender.flush()
        except (CommandError, tiermem.TiermemError) as error:
            if not sender.tally.imported:
                raise
            so_far = count(sender.tally.imported, "record")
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
    counts = {"imported": tally.imported, "known": tally.known, "skipped": tally.skipped}
    show(
        {"format": title, **counts, "users": sorted(tally.users)},
        as_json,
        f"Imported {count(tally.imported, 'record')} for {count(len(tally.users), 'user')} ({title}); "
        f"{tally.known:,} already there or forgotten; {tally.skipped:,} skipped.",
    )
    if tally.skipped and not (tally.imported or tally.known):
        raise CommandError("Every record was skipped.")
