"""The embedded PostgreSQL."""

import os
import pwd
import shutil
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import psutil

from tiermem_cli.server.embedded.errors import StartError
from tiermem_cli.server.embedded.readiness import Store, failure
from tiermem_cli.server.embedded.supervisor import Child, Supervisor, User

MAJOR_VERSION = "18"

_ROLE = "tiermem"
_PORT = 5432  # only names the socket
_INITDB_OPTIONS = [
    f"--username={_ROLE}",
    "--encoding=UTF8",
    "--locale=C",
    "--locale-provider=builtin",
    "--builtin-locale=C.UTF-8",
    "--auth-local=trust",  # the socket's directory is what keeps others out
    "--auth-host=reject",
    "--no-instructions",
]
_SETTINGS = {
    "listen_addresses": "",
    "port": _PORT,
    "unix_socket_permissions": "0700",
    "fsync": "on",
    "timezone": "UTC",
    # An ERROR's own text can quote a value, so only LOG, FATAL and PANIC are kept, without statement or detail.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_statement": "none",
    "log_min_duration_statement": -1,
    "log_parameter_max_length": 0,
    "log_checkpoints": "off",
}


def start_postgres(supervisor: Supervisor, programs: Path) -> Store:
    folder = supervisor.folder
    cluster = folder.path / "postgres"
    user = _user_for(cluster)
    log = folder.open_log("postgres")

    def launch(program: str, directory: Path, options: Sequence[str], *, restart: bool) -> Child:
        return supervisor.start(
            "PostgreSQL",
            [str(programs / program), "-D", _path_from_inside(directory, user), *options],
            env={"LC_ALL": "C", "TZ": "UTC", "PATH": os.defpath},
            inherit_env=False,  # ours holds API keys, and may hold PG* settings meant for another server
            cwd=directory,
            user=user,
            log=log,
            stop_signal=signal.SIGINT,  # SIGTERM would wait for every client to leave
            grace=30,
            restart=restart,
        )

    if user:
        _check_can_run(supervisor, programs / "postgres", user, log)
    if not cluster.exists() or not any(cluster.iterdir()):
        # Built under another name, so that a cluster is either whole or absent.
        draft = cluster.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        _hand_over(draft, user)
        initdb = launch("initdb", draft, _INITDB_OPTIONS, restart=False)
        if initdb.wait() != 0:
            raise failure(initdb, "could not create its database")
        draft.rename(cluster)
        _flush(folder.path)
    _check_version(cluster)
    _remove_stale_pid_file(cluster)
    _hand_over(cluster, user)

    sockets = folder.make_run_dir_for("pg", *user) if user else folder.run_dir
    settings = {**_SETTINGS, "unix_socket_directories": f'"{sockets}"'}
    server = launch("postgres", cluster, [f"--{name}={value}" for name, value in settings.items()], restart=True)
    return Store(server, _url(str(sockets)), lambda: _is_ready(cluster, server.pid))


def running_url(folder: Path) -> str | None:
    """Of the PostgreSQL that runs on a data folder. Its pid file's fifth line says where its socket is."""
    lines = _read_pid_file(folder / "postgres")
    return _url(lines[4]) if lines[7:8] == ["ready"] else None


def _url(sockets: str) -> str:
    return f"postgresql://{_ROLE}@/postgres?host={quote(sockets)}&port={_PORT}&sslmode=disable"


def _user_for(cluster: Path) -> User | None:
    """Whom to run as, if not ourselves: PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return None
    if cluster.exists() and (status := cluster.stat()).st_uid != 0:
        return User(status.st_uid, status.st_gid)
    try:
        nobody = pwd.getpwnam("nobody")
    except KeyError:
        raise StartError(
            "PostgreSQL can't run as root, and there is no user `nobody`. Add that user, or run Tiermem as another."
        ) from None
    return User(nobody.pw_uid, nobody.pw_gid)


def _path_from_inside(directory: Path, user: User | None) -> str:
    """A path to `directory` for a process that starts in it.

    PostgreSQL insists on an absolute path, which its user may not be allowed to walk, as under /root. Linux has one
    that skips the directories above, so none of them has to be opened up.
    """
    shortcut = Path("/proc/self/cwd")
    if user and shortcut.exists():
        return str(shortcut)
    if user and (closed := [parent for parent in directory.parents if not parent.stat().st_mode & 0o001]):
        raise StartError(
            f"PostgreSQL can't run as root, and other users can't enter {closed[-1]}. Run Tiermem as another user."
        )
    return str(directory)


def _check_can_run(supervisor: Supervisor, program: Path, user: User, log: Path) -> None:
    command = ["/bin/sh", "-c", 'test -x "$0"', str(program)]
    if supervisor.start("PostgreSQL", command, inherit_env=False, user=user, log=log, restart=False).wait() != 0:
        raise StartError(
            f"PostgreSQL can't run as root, and user {user.uid} can't run {program}. "
            "Choose a cache folder that other users can enter, such as /var/cache/tiermem."
        )


def _hand_over(directory: Path, user: User | None) -> None:
    """Give a new cluster, or one that root has restored from a copy, the owner and mode that PostgreSQL demands."""
    if user and directory.stat().st_uid == 0:
        for path in [*directory.rglob("*"), directory]:  # the top one last, as the sign that all is done
            os.chown(path, *user, follow_symlinks=False)
    directory.chmod(0o700)


def _flush(directory: Path) -> None:
    descriptor = os.open(directory, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _check_version(cluster: Path) -> None:
    file = cluster / "PG_VERSION"
    if not file.exists():
        raise StartError(f"{cluster} is not a PostgreSQL database. Move it away, or choose another data folder.")
    if (version := file.read_text(errors="replace").strip()) != MAJOR_VERSION:
        raise StartError(
            f"{cluster} was made by PostgreSQL {version}, and Tiermem runs {MAJOR_VERSION}. "
            "Convert it with pg_upgrade, or choose another data folder."
        )


def _remove_stale_pid_file(cluster: Path) -> None:
    """PostgreSQL would take any process with the old pid, as after a reboot, for a server that is still running."""
    with suppress(IndexError, ValueError, OSError, psutil.Error):
        process = psutil.Process(int(_read_pid_file(cluster)[0]))
        if process.name() == "postgres" and cluster.samefile(process.cwd()):
            raise StartError(
                f"{cluster} is in use by a PostgreSQL that Tiermem did not start (pid {process.pid}). Stop it first."
            )
    (cluster / "postmaster.pid").unlink(missing_ok=True)


def _is_ready(cluster: Path, pid: int) -> bool:
    # The socket opens before recovery is over. The pid file's eighth line is what pg_ctl waits for.
    lines = _read_pid_file(cluster)
    return lines[:1] == [str(pid)] and lines[7:8] == ["ready"]


def _read_pid_file(cluster: Path) -> list[str]:
    try:
        return [line.strip() for line in (cluster / "postmaster.pid").read_text(errors="replace").split("\n")]
    except FileNotFoundError:
        return []
