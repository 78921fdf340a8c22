"""Fetches programs and data from conda-forge on first use.

The fetch runs this file as a script. In a process of its own it can have its own umask and event loop, it can be
cut off at any point, and rattler's threads and memory go when it is done.
"""

import asyncio
import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import filelock

from svc_kit.mirrors import Mirror
from svc_kit.paths import default_cache_dir

if TYPE_CHECKING:
    from rattler import Client, RepoDataRecord

_CHANNEL = "conda-forge"
_SETTING = "TIERMEM_CONDA_FORGE_URL"
_COMPLETE = ".complete"
_REPORT_EVERY = 2.0  # seconds


class InstallError(Exception):
    """One line for the user: what could not be fetched, why, and what to do."""


def install(
    cache_dir: Path, name: str, specs: Sequence[str], *, with_dependencies: bool = True, mirror_url: str | None = None
) -> Path:
    """Return a prefix under `cache_dir` that holds `specs`, such as "grpcurl 1.*", fetching them if it is new.

    Without dependencies, the newest match of each spec is unpacked as it is: a noarch Python package lands in
    `site-packages/`. Any thread or process may call this at any time. Progress goes to standard error.
    A mirror holds the same packages, so a prefix serves whichever one it came from.
    """
    cache_dir = Path(os.path.realpath(cache_dir.expanduser()))
    # The path is part of the key because installing writes it into the programs.
    key = json.dumps([sorted(specs), with_dependencies, str(cache_dir), sys.platform, platform.machine()])
    prefix = cache_dir / _CHANNEL / f"{name}-{hashlib.sha256(key.encode()).hexdigest()[:8]}"
    try:
        mirror = _mirror(mirror_url)
    except ValueError as error:
        raise InstallError(str(error)) from None
    problem = f"Can't fetch {', '.join(specs)} from {_source(mirror)}"
    try:
        if (prefix / _COMPLETE).exists():
            return prefix
        with subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, prefix, json.dumps([list(specs), with_dependencies])],
            env=os.environ | {_SETTING: mirror_url or ""},  # not an argument, which every user can read
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            umask=0o022,  # under root, PostgreSQL runs these files as another user
            start_new_session=True,
        ) as fetch:
            assert fetch.stdout
            reason = fetch.stdout.read().decode(errors="replace")
        if (prefix / _COMPLETE).exists():
            return prefix
    except OSError as error:
        raise InstallError(f"{problem}: {_explain(error, cache_dir, mirror)}") from error
    raise InstallError(f"{problem}: {reason or f'the download ended with status {fetch.returncode}. Try again.'}")


def _mirror(url: str | None) -> Mirror | None:
    return Mirror.at(url, _SETTING) if url else None


def _source(mirror: Mirror | None) -> str:
    return f"the mirror of {_CHANNEL} at {mirror.host}" if mirror else _CHANNEL


def _explain(error: Exception, cache_dir: Path, mirror: Mirror | None) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}. Choose a cache folder that you can write to, in place of {cache_dir}."
    reason = " ".join(str(error).split())[:300].rstrip(".")
    cure = f"{_SETTING} must name the folder that holds noarch/." if mirror else f"Or set {_SETTING} to a mirror."
    return f"{reason}. Check the network, any proxy (HTTPS_PROXY) and the room in {cache_dir}, and try again. {cure}"


def _install_once(prefix: Path, mirror: Mirror | None, specs: list[str], with_dependencies: bool) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    if os.geteuid() == 0 and (own := default_cache_dir()) in prefix.parents:
        own.chmod(own.stat().st_mode | 0o011)  # something else of ours may have made it first, under a strict umask
    lock = filelock.FileLock(f"{prefix}.lock")
    try:
        lock.acquire(timeout=1)
    except filelock.Timeout:
        _say(f"Waiting for another process to fetch {', '.join(specs)}")
        lock.acquire()
    try:
        if (prefix / _COMPLETE).exists():
            return
        _say(f"Fetching {', '.join(specs)} from {_source(mirror)} into {prefix} (first use only)")
        shutil.rmtree(prefix, ignore_errors=True)  # whatever an interrupted fetch left
        # Not rattler's shared cache: its files are hard-linked in, with whatever modes they were first given.
        scratch = prefix / ".download"
        scratch.mkdir(parents=True)
        fetch = _solve_and_link if with_dependencies else _unpack
        asyncio.run(fetch(prefix, scratch, specs, mirror.url if mirror else _CHANNEL, _client(mirror)))
        shutil.rmtree(scratch, ignore_errors=True)
        os.sync()  # the mark must not survive a power cut that the files don't
        (prefix / _COMPLETE).touch()
    finally:
        lock.release()


def _client(mirror: Mirror | None) -> "Client":
    from rattler.networking import AddHeadersMiddleware, Client, RetryMiddleware

    if not (mirror and mirror.headers):
        return Client.default_client()
    # An index may place its packages on another host, which must not get the password.
    login = AddHeadersMiddleware(lambda host, _path: mirror.headers if host.strip("[]") == mirror.host else None)
    return Client([RetryMiddleware(), login])


async def _solve_and_link(prefix: Path, scratch: Path, specs: list[str], channel: str, client: "Client") -> None:
    import rattler
    from rattler.install import InstallerReporter

    gateway = rattler.Gateway(scratch / "index", client=client)
    records = await rattler.solve([channel], specs, gateway, virtual_packages=rattler.VirtualPackage.detect())
    progress = _Progress(records)

    class Reporter(InstallerReporter):
        # What each of these two returns comes back as the next one's argument, and tells the downloads apart.
        def on_populate_cache_start(self, operation: int, package_name: str) -> int:
            return operation

        def on_download_start(self, cache_entry: int) -> int:
            return cache_entry

        def on_download_progress(self, download_idx: int, received: int, total: int | None) -> None:
            progress.update(download_idx, received)

    reporter = Reporter()  # type: ignore[abstract]  # the protocol's empty methods are its documented defaults
    await rattler.install(
        records, prefix, scratch / "packages", execute_link_scripts=False, client=client, reporter=reporter
    )


async def _unpack(prefix: Path, scratch: Path, specs: list[str], channel: str, client: "Client") -> None:
    import rattler
    from rattler.package_streaming import download_to_path, extract, extract_tar_bz2

    gateway = rattler.Gateway(scratch / "index", client=client)
    records = []
    for spec in specs:
        found = await gateway.query([channel], [rattler.Subdir.current(), "noarch"], [spec], recursive=False)
        if not (matches := [record for subdir in found for record in subdir]):
            raise LookupError(f"No package matches {spec}")
        records.append(max(matches, key=lambda record: (record.version, record.build_number)))
    progress = _Progress(records)
    for number, record in enumerate(records):
        archive = scratch / record.file_name
        download = asyncio.create_task(download_to_path(client, record.url, archive))
        while not download.done():
            await asyncio.wait([download], timeout=0.5)
            progress.update(number, archive.stat().st_size if archive.exists() else 0)
        download.result()
        if record.sha256 and hashlib.sha256(archive.read_bytes()).digest() != record.sha256:
            raise ValueError(f"{record.file_name} arrived damaged")
        if archive.suffix == ".conda":
            extract(archive, prefix)
        else:
            with archive.open("rb") as file:
                extract_tar_bz2(file, str(prefix))  # type: ignore[arg-type]  # it refuses the paths that it asks for


class _Progress:
    """Plain lines, not a bar: other downloads and the logs share the same stream."""

    def __init__(self, records: "Sequence[RepoDataRecord]") -> None:
        self._total = sum(record.size or 0 for record in records)
        self._received: dict[int, int] = {}
        self._due = 0.0

    def update(self, download: int, received: int) -> None:
        self._received[download] = received
        done = sum(self._received.values())
        if time.monotonic() >= self._due or done == self._total:
            self._due = time.monotonic() + _REPORT_EVERY
            _say(f"  {done / 1e6:.0f} of {self._total / 1e6:.0f} MB")


def _say(line: str) -> None:
    sys.stderr.write(f"{line}\n")


def _exit_with_caller() -> None:
    os.read(sys.stdin.fileno(), 1)  # returns when the caller closes the pipe, or dies
    os._exit(1)


def _main(prefix: Path, request: str) -> None:
    threading.Thread(target=_exit_with_caller, daemon=True).start()
    mirror = _mirror(os.environ[_SETTING])
    try:
        _install_once(prefix, mirror, *json.loads(request))
    except Exception as error:  # rattler's errors have no common base
        os.write(sys.stdout.fileno(), _explain(error, prefix.parents[1], mirror).encode(errors="replace"))
    os._exit(0)  # rattler's threads may still be calling into Python, which is unsafe while it shuts down


if __name__ == "__main__":
    _main(Path(sys.argv[1]), sys.argv[2])
