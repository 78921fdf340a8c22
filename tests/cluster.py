"""All the services on one thread of the test process, over real gRPC and real stores, with a clock that tests move."""

import asyncio
import json
import secrets
import socket
import threading
import time
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from importlib import import_module
from urllib.parse import quote

import asyncpg
import httpx2

from gateway import app as gateway_app
from svc_kit.rpc.trust import HEADER, Trust
from svc_kit.settings import Settings

SERVICES = ("fact", "session", "recall", "vector", "extractor", "shop")
TRUST = Trust("a-service-secret-for-tests")


class MovableClock:
    def __init__(self):
        self._offset = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self._offset

    def advance(self, **duration):
        self._offset += timedelta(**duration)


def eventually(condition, seconds=60):
    """For background work, which a tick starts."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never held"
        time.sleep(0.05)
    return result


def as_a_service(stub):
    for name, call in vars(stub).items():
        setattr(stub, name, partial(call, metadata=[(HEADER, TRUST.secret)]))
    return stub


class Api:
    """REST calls under one prefix, with one key. All but `send` expect success."""

    def __init__(self, http, key, prefix="/api/v1"):
        self.http, self.key, self.prefix = http, key, prefix

    def send(self, method, path, body=None, **query):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.http.request(method, self.prefix + path, json=body, params=query or None, headers=headers)

    def call(self, method, path, body=None, **query):
        response = self.send(method, path, body, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def post(self, path, **body):
        return self.call("POST", path, body)

    def put(self, path, **body):
        return self.call("PUT", path, body)

    def patch(self, path, **body):
        return self.call("PATCH", path, body)

    def delete(self, path, **query):
        return self.call("DELETE", path, **query)


class Tenant(Api):
    def __init__(self, http, key, name):
        super().__init__(http, key)
        self.name = name

    def user(self, name=None):
        return User(self.http, self.key, name or f"user-{secrets.token_hex(6)}")

    def as_role(self, role):
        return Tenant(self.http, self.post("/keys", role=role)["secret"], self.name)

    def in_browser(self, **link):
        """With the token that the console's cookie would hold."""
        code = self.post("/links", **link)["code"]
        return Tenant(self.http, Api(self.http, code).post("/links/redeem", for_browser=True)["token"], self.name)

    def set_policy(self, **policy):
        return self.patch(f"/tenants/{self.name}", policy=policy)


class User(Api):
    def __init__(self, http, key, name):
        super().__init__(http, key, f"/api/v1/users/{quote(name, safe='')}")
        self.name = name

    def signed_in(self, **more):
        return User(self.http, self.post("/tokens", **more)["token"], "me")

    def say(self, *messages, session="s1", **more):
        """Each is the user's text, or a message's fields."""
        fields = [{"content": each} if isinstance(each, str) else each for each in messages]
        return self.post("/messages", session_id=session, messages=[{"role": "user"} | each for each in fields], **more)

    def tell(self, *messages, **more):
        self.say(*messages, **more)
        return self.post("/flush")

    def chat(self, message, session="s1", **more):
        return self.post("/chat", session_id=session, message=message, **more)

    def context(self, message, session="new", **more):
        return self.post("/context", session_id=session, message=message, **more)

    def search(self, query, **more):
        return self.post("/search", query=query, **more)["results"]

    def facts(self, **query):
        return self.get("/facts", **query)["facts"]

    def values(self, **query):
        return sorted(fact["value"] for fact in self.facts(**query))

    def stored(self, session="s1"):
        return [message["content"] for message in self.get(f"/sessions/{session}/messages")["messages"]]

    def recent(self, session="s1", **more):
        return self.context("And then?", session, long_term=False, short_term=True, **more)["text"]

    def export(self):
        return [json.loads(line) for line in self.send("GET", "/export").text.split("\n") if line]


class Cluster:
    """Serves inside a `with` block. `admin` has the bootstrap key."""

    def __init__(self, socket_dir, **settings):
        self.clock, self.key = MovableClock(), f"tm_{secrets.token_hex(16)}"
        addresses = {f"{name}_address": f"unix:{socket_dir}/{name}" for name in SERVICES}
        # A loaded machine must not make a test's recall degraded.
        defaults = {"bootstrap_key": self.key, "recall_timeout_ms": 20_000, "drain_seconds": 0}
        defaults |= {"extractor": "rules", "shop_understanding": "rules"}
        self.settings = Settings(**addresses | defaults | settings)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._running = {}

    def __enter__(self):
        self._thread.start()
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.http_port = self._socket.getsockname()[1]
        self.http = httpx2.Client(base_url=f"http://127.0.0.1:{self.http_port}", timeout=300, trust_env=False)
        self.admin = Tenant(self.http, self.key, "default")
        for name in SERVICES:
            self.start(name, wait=False)
        port = self._enter("gateway", gateway_app.run(self.settings, "127.0.0.1:0", self._socket, self.clock))
        self.grpc_address = f"127.0.0.1:{port}"
        self._wait_until_ready()
        return self

    def __exit__(self, *_):
        self.http.close()
        for name in reversed((*SERVICES, "gateway")):
            self.stop(name)
        self._socket.close()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    @contextmanager
    def another_gateway(self, **settings):
        """Gives its URL, and sets `other_grpc_address`."""
        with socket.create_server(("127.0.0.1", 0)) as listener:
            own = self.settings.model_copy(update=settings)
            port = self._enter("another gateway", gateway_app.run(own, "127.0.0.1:0", listener, self.clock))
            self.other_grpc_address = f"127.0.0.1:{port}"
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                self.stop("another gateway")

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def start(self, name, wait=True, **settings):
        own = self.settings.model_copy(update=settings)
        self._enter(name, import_module(f"{name}_svc.app").run(own, getattr(own, f"{name}_address"), self.clock))
        if wait:
            self._wait_until_ready()

    def stop(self, name):
        if stack := self._running.pop(name, None):
            self.run(stack.aclose())

    def sql(self, query, *arguments):
        async def fetch():
            connection = await asyncpg.connect(self.settings.postgres_url.get_secret_value())
            try:
                return await connection.fetch(query, *arguments)
            finally:
                await connection.close()

        return self.run(fetch())

    def owner_of(self, user):
        tenant = Api(self.http, user.key).get("/identity")["tenant"]
        query = "SELECT owner_id::text FROM tiermem.users WHERE tenant = $1 AND user_id = $2"
        ((owner,),) = self.sql(query, tenant, user.name)
        return owner

    def everything_stored(self, user=None):
        """Every row of every table, as lower-case text. With a user, those of their owner: other tests share words."""
        tables = self.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'tiermem'")
        query = " UNION ALL ".join(f"SELECT t::text FROM tiermem.{table} t" for (table,) in tables)
        owner = self.owner_of(user) if user else ""
        return "\n".join(row for (row,) in self.sql(query) if owner in row).casefold()

    def new_tenant(self, role="admin", **policy):
        name = self.admin.post("/tenants", id=f"tenant-{secrets.token_hex(4)}", policy=policy)["id"]
        return Tenant(self.http, self.admin.post("/keys", tenant=name, role=role)["secret"], name)

    def _enter(self, name, service):
        self._running[name] = stack = AsyncExitStack()
        return self.run(stack.enter_async_context(service))

    def _wait_until_ready(self):
        eventually(lambda: self.http.get("/readyz").status_code == 200, 300)
