"""`tiermem backup` and `tiermem restore`. PostgreSQL alone is copied: the other stores are rebuilt from it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from svc_kit.paths import default_data_dir
from svc_kit.settings import PREFIX, Settings
from tiermem_cli.environment import read_settings
from tiermem_cli.errors import CommandError
from tiermem_cli.server.embedded import DataFolder, Supervisor, open_data_folder, start_stores
from tiermem_cli.server.embedded.data_folder import check_format, is_in_use
from tiermem_cli.server.embedded.errors import explain_os_errors
from tiermem_cli.server.embedded.postgres import running_url
from tiermem_cli.server.embedded.stores import fetch_programs

_SCHEMAS = ("tiermem", "shop")
_ONLY_OURS = [f"--schema={name}" for name in _SCHEMAS]


def backup(file: Path, data_dir: Path | None) -> None:
    settings, folder = _embedded(data_dir, "pg_dump")
    with explain_os_errors(f"Can't back up {folder} to {file}", "Check the paths, their owners and the free space."):
        if not (folder / "postgres").is_dir():
            raise CommandError(f"{folder} holds no database. Name the data folder with --data-dir.")
        if file.exists():
            raise CommandError(f"{file} exists already. Choose another name.")
        check_format(folder)
        # Under another name until it is whole, and for this user's eyes only.
        with (
            tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.") as draft,
            _reached(folder, settings) as url,
        ):
            _run(settings, "pg_dump", "--format=custom", *_ONLY_OURS, url, stdout=draft.fileno())
            os.fsync(draft.fileno())
            os.link(draft.name, file)
    sys.stdout.write(f"Wrote {file} ({file.stat().st_size:,} bytes). It holds every user's memory: keep it private.\n")


def restore(file: Path, data_dir: Path | None) -> None:
    settings, path = _embedded(data_dir, "pg_restore")
    with (
        explain_os_errors(f"Can't restore {file} into {path}", "Check the paths, their owners and the free space."),
        file.open("rb") as dump,
        open_data_folder(path) as folder,
    ):
        if (folder.path / "postgres").exists():
            raise CommandError(f"{path} holds a database already. Restore into a new folder, with --data-dir.")
        shutil.rmtree(folder.path / "milvus", ignore_errors=True)  # its vectors are of other rows
        try:
            with _started(folder, settings) as url:
                options = "--single-transaction", "--no-owner", "--no-privileges", *_ONLY_OURS, f"--dbname={url}"
                _run(settings, "psql", "--no-psqlrc", *(f"--command=CREATE SCHEMA {name}" for name in _SCHEMAS), url)
                _run(settings, "pg_restore", "--strict-names", *options, stdin=dump)
        except BaseException:
            shutil.rmtree(folder.path / "postgres", ignore_errors=True)
            raise
    sys.stdout.write(
        f"Restored into {path}. `tiermem up` there rebuilds the vectors; `tiermem reindex` waits for that.\n"
    )


def _embedded(data_dir: Path | None, program: str) -> tuple[Settings, Path]:
    settings = read_settings()
    if settings.postgres_url:
        raise CommandError(
            f"{PREFIX}POSTGRES_URL is set, and this is for the embedded PostgreSQL. Use {program} there."
        )
    return settings, (data_dir or default_data_dir()).expanduser()


@contextmanager
def _reached(path: Path, settings: Settings) -> Iterator[str]:
    if not is_in_use(path):
        with open_data_folder(path) as folder, _started(folder, settings) as url:
            yield url
    elif running := running_url(path):
        yield running
    else:
        raise CommandError(f"The Tiermem on {path} is starting or stopping. Try again shortly.")


@contextmanager
def _started(folder: DataFolder, settings: Settings) -> Iterator[str]:
    with Supervisor(folder) as supervisor:
        stores = start_stores(supervisor, settings.cache_dir, settings.conda_forge_url, redis=False, milvus=False)
        stores.wait_until_ready()
        yield str(stores.postgres_url)


def _run(
    settings: Settings, program: str, *arguments: str, stdin: BinaryIO | None = None, stdout: int = subprocess.DEVNULL
) -> None:
    command = [str(fetch_programs(settings.cache_dir, settings.conda_forge_url) / program), *arguments]
    done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, env={"LC_ALL": "C"}, check=False)
    if done.returncode:  # its later lines may quote a row
        cause = done.stderr.decode(errors="replace").partition("\n")[0]
        raise CommandError(f"{cause.rstrip('.') or f'{program} was stopped'}. Nothing was changed.")
