"""Two of every service, each a process, on loopback: behind PgBouncer, and with a Redis Cluster of three nodes."""

import asyncio
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import asyncpg
import httpx2
import psutil
import redis
from filelock import FileLock

from svc_kit import conda_forge
from tests.cluster import TRUST, Tenant, eventually
from tests.tiermem_cli.processes import KEY, TIERMEM, free_ports
from tiermem_cli.server.embedded import Supervisor, open_data_folder
from tiermem_cli.server.embedded.milvus import start_milvus
from tiermem_cli.server.embedded.postgres import start_postgres
from tiermem_cli.server.embedded.stores import fetch_programs
from tiermem_cli.server.embedded.supervisor import User

SERVICES = ("fact", "session", "recall", "vector", "extractor", "gateway")
HOSTS = {1: "127.0.0.11", 2: "127.0.0.12", 3: "127.0.0.13"}
"""Of each replica. A service has the same port on all, as pods do."""


class Fleet:
    """`children` holds every process by name, such as `fact-2` or `redis-1`. One that dies is started again."""

    def __init__(self, folder, cache_dir, model):
        self._path, self._cache_dir, self._model = folder, cache_dir, model
        self.children, self._stack = {}, ExitStack()
        self.ports = dict(zip((*SERVICES, "http", "dns", "pgbouncer"), free_ports(len(SERVICES) + 3), strict=True))

    def __enter__(self):
        with ExitStack() as stack:
            self._folder = stack.enter_context(open_data_folder(self._path))
            self._supervisor = stack.enter_context(Supervisor(self._folder))
            stack.callback(self._end_all)
            self._start_stores()
            self.publish(1, 2)
            self._start_dns()
            for service in SERVICES:
                for replica in (1, 2):
                    self.start(f"{service}-{replica}")
            self.gateways = [
                stack.enter_context(
                    httpx2.Client(base_url=f"http://{HOSTS[n]}:{self.ports['http']}", timeout=60, trust_env=False)
                )
                for n in (1, 2)
            ]
            self.admin = Tenant(self.gateways[0], KEY, "default")
            self.wait_until_whole()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def start(self, name):
        service, replica = name.split("-")
        settings = {
            "bootstrap_key": KEY,
            "service_secret": TRUST.secret,
            "cache_dir": self._cache_dir,
            "log_level": "debug",
            "postgres_url": f"postgresql://tiermem@127.0.0.1:{self.ports['pgbouncer']}/postgres?sslmode=disable",
            "postgres_pooled": True,
            "redis_url": f"redis://127.0.0.1:{self._redis_ports[0]}",
            "redis_cluster": True,
            "milvus_uri": self.milvus_uri,
            "llm_base_url": self._model.base_url,
            "llm_model": "scripted",
            "llm_timeout_seconds": 3,
            "embedding_base_url": self._model.base_url,
            "embedding_model": "bag-of-words",
            "extractor": "rules",
            "extract_every_turns": 3,
            "extract_idle_minutes": 0.05,
            "recall_timeout_ms": 1500,
            "drain_seconds": 1,
        }
        settings |= {f"{each}_address": self.address_of(each) for each in SERVICES[:-1]}
        command = [TIERMEM, "serve", service, "--listen", f"{HOSTS[int(replica)]}:{self.ports[service]}"]
        command += ["--http-listen", f"{HOSTS[int(replica)]}:{self.ports['http']}"] if service == "gateway" else []
        self._launch(name, command, env={f"TIERMEM_{key.upper()}": str(value) for key, value in settings.items()})

    def address_of(self, service):
        """recall_svc is found by name, to show that a new replica is; the others by a list."""
        if service == "recall":
            return f"dns://127.0.0.1:{self.ports['dns']}/recall.tiermem.test:{self.ports[service]}"
        return "ipv4:" + ",".join(f"{HOSTS[replica]}:{self.ports[service]}" for replica in (1, 2))

    def publish(self, *replicas):
        (self._folder.path / "hosts").write_text("".join(f"{HOSTS[each]} recall.tiermem.test\n" for each in replicas))

    def send(self, name, number):
        """To the whole family, since each of PostgreSQL's connections is a process."""
        with suppress(psutil.NoSuchProcess):
            head = psutil.Process(self.children[name].pid)
            for process in (head, *head.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(number)

    @contextmanager
    def frozen(self, *names):
        for name in names:
            self.send(name, signal.SIGSTOP)
        try:
            yield
        finally:
            for name in names:
                self.send(name, signal.SIGCONT)

    def log(self, name):
        return self.children[name].log.read_text()

    def is_serving(self, name):
        service = name.partition("-")[0]
        with suppress(psutil.NoSuchProcess):
            sockets = psutil.Process(self.children[name].pid).net_connections()
            return any(each.status == psutil.CONN_LISTEN and each.laddr.port == self.ports[service] for each in sockets)
        return False

    def wait_until_whole(self):
        def is_whole():
            with suppress(httpx2.TransportError):
                services = [name for name in self.children if name.partition("-")[0] in SERVICES]
                return all(map(self.is_serving, services)) and all(g.get("/readyz").is_success for g in self.gateways)

        eventually(is_whole, 300)

    def sql(self, query, *arguments):
        async def fetch():
            connection = await asyncpg.connect(self._postgres_url)
            try:
                return await connection.fetch(query, *arguments)
            finally:
                await connection.close()

        return asyncio.run(fetch())

    def redis_nodes(self):
        return [redis.Redis("127.0.0.1", port) for port in self._redis_ports]

    def _launch(self, name, command, **options):
        log = self._folder.open_log(name)
        self.children[name] = self._supervisor.start(name, list(map(str, command)), log=log, **options)

    def _end_all(self):
        """At once: stopping twenty processes in turn would take longer than some tests."""
        for name in self.children:
            self.send(name, signal.SIGCONT)
        services = [child for name, child in self.children.items() if name.partition("-")[0] in SERVICES]
        with ThreadPoolExecutor(len(services) + 1) as pool:
            list(pool.map(lambda child: child.stop(), services))

    def _start_stores(self):
        programs = fetch_programs(self._cache_dir)
        milvus, postgres = start_milvus(self._supervisor), start_postgres(self._supervisor, programs)
        self.milvus_uri, self._postgres_url = milvus.url, postgres.url
        self.children |= {"milvus": milvus.child, "postgres": postgres.child}
        self._start_pgbouncer(Path(parse_qs(urlsplit(postgres.url).query)["host"][0]))

        ports = free_ports(6)
        self._redis_ports = ports[:3]
        for number, (port, bus) in enumerate(zip(ports[:3], ports[3:], strict=True), 1):
            options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--cluster-enabled", "yes"]
            options += ["--cluster-port", bus, "--cluster-config-file", f"nodes-{number}.conf"]
            self._launch(
                f"redis-{number}", [programs / "redis-server", *options], cwd=self._folder.path, env={"LC_ALL": "C"}
            )
        create = [
            programs / "redis-cli",
            "--cluster",
            "create",
            *(f"127.0.0.1:{port}" for port in ports[:3]),
            "--cluster-yes",
        ]
        eventually(lambda: subprocess.run(create, capture_output=True).returncode == 0)
        eventually(postgres.is_ready)

    def _start_pgbouncer(self, sockets):
        """It won't run as root either, and shares the user and the directory of PostgreSQL's socket."""
        program, libraries = _pgbouncer(self._cache_dir)
        (sockets / "users.txt").write_text('"tiermem" ""\n')
        (sockets / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host={sockets}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {self.ports['pgbouncer']}\nunix_socket_dir =\nauth_type = trust\n"
            f"auth_file = {sockets}/users.txt\npool_mode = transaction\ndefault_pool_size = 6\n"
            "server_round_robin = 1\nserver_login_retry = 0.2\nlog_connections = 0\nlog_disconnections = 0\n"
        )
        for file in ("users.txt", "pgbouncer.ini"):
            (sockets / file).chmod(0o644)
        nobody = pwd.getpwnam("nobody")
        user = User(nobody.pw_uid, nobody.pw_gid) if os.geteuid() == 0 else None
        self._launch("pgbouncer", [program, sockets / "pgbouncer.ini"], user=user, env={"LD_LIBRARY_PATH": libraries})

    def _start_dns(self):
        program = conda_forge.install(self._cache_dir, "coredns", ["coredns"]) / "bin/coredns"
        (self._folder.path / "Corefile").write_text(
            f"tiermem.test:{self.ports['dns']} {{\n bind 127.0.0.1\n hosts hosts {{\n reload 1s\n ttl 1\n }}\n}}\n"
        )
        self._supervisor.start("dns", [str(program)], cwd=self._folder.path, log=self._folder.open_log("dns"))


def _pgbouncer(cache_dir):
    """The one on the PATH, or else Debian's, unpacked into the cache. Gives it with where its libraries are."""
    if program := shutil.which("pgbouncer"):
        return program, ""
    target = cache_dir / "pgbouncer"
    with FileLock(f"{target}.lock"):
        if not target.exists():
            with tempfile.TemporaryDirectory(dir=cache_dir) as scratch:
                Path(scratch, "lists/partial").mkdir(parents=True)
                apt = [
                    "apt-get",
                    "-qq",
                    f"-oDir::State::Lists={scratch}/lists",
                    "-oDir::Cache::pkgcache=",
                    "-oDir::Cache::srcpkgcache=",
                ]
                subprocess.run([*apt, "update"], check=True)
                subprocess.run([*apt, "download", "pgbouncer", "libevent-2.1-7", "libc-ares2"], check=True, cwd=scratch)
                for package in Path(scratch).glob("*.deb"):
                    subprocess.run(["dpkg-deb", "--extract", package, f"{scratch}/root"], check=True)
                Path(scratch, "root").rename(target)
    return target / "usr/sbin/pgbouncer", ":".join(map(str, target.glob("usr/lib/*-linux-*")))
