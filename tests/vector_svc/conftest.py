"""vector_svc over the real fact_svc, and a Milvus Lite of its own, which tests may wipe, freeze and kill."""

import asyncio
import secrets
from contextlib import AsyncExitStack, asynccontextmanager, closing

import asyncpg
import pytest
from pymilvus import MilvusClient

from fact_svc import app as fact_app
from fact_svc.rpc.work_servicer import WorkServicer
from svc_kit.rpc.channels import connect, is_serving
from svc_kit.settings import Settings
from tests.cluster import TRUST
from tiermem.internal.v1 import fact_pb2, vector_pb2
from tiermem.internal.v1.fact_pb2_grpc import FactServiceStub
from tiermem.internal.v1.vector_pb2_grpc import VectorServiceStub
from tiermem.internal.v1.work_pb2 import ClaimJobsResponse
from tiermem.v1 import memory_pb2, options_pb2
from tiermem.v1.memory_service_pb2 import SearchRequest
from tiermem_cli.server.embedded import Supervisor, open_data_folder
from tiermem_cli.server.embedded.milvus import start_milvus
from vector_svc import app

KEY = "a-key-for-these-tests"


@pytest.fixture(scope="session")
def own_milvus(tmp_path_factory):
    with open_data_folder(tmp_path_factory.mktemp("vectors")) as folder, Supervisor(folder) as supervisor:
        yield start_milvus(supervisor)  # vector_svc has to wait for it


@pytest.fixture(scope="session")
def database_url(new_database):
    return new_database()


@pytest.fixture
async def sql(database_url):
    connection = await asyncpg.connect(database_url)
    yield connection.fetch
    await connection.close()


@pytest.fixture
def eventually():
    async def wait(condition):
        async with asyncio.timeout(120):
            while not await condition():  # noqa: ASYNC110 (it polls another process)
                await asyncio.sleep(0.05)

    return wait


@pytest.fixture
async def fact_address(database_url):
    async with fact_app.run(Settings(postgres_url=database_url, bootstrap_key=KEY), "127.0.0.1:0") as port:
        yield f"127.0.0.1:{port}"


@pytest.fixture
def replica(fact_address, own_milvus, model, eventually):
    """`async with replica(**settings) as vectors` runs a vector_svc that embeds with the scripted model."""

    @asynccontextmanager
    async def run(*, wait=True, **changes):
        settings = {"fact_address": fact_address, "milvus_uri": own_milvus.url}
        settings |= {"embedding_base_url": model.base_url, "embedding_model": "bag-of-words", **changes}
        async with AsyncExitStack() as stack:
            port = await stack.enter_async_context(app.run(Settings(**settings), "127.0.0.1:0"))
            channel = await stack.enter_async_context(connect("vector_svc", f"127.0.0.1:{port}", TRUST))
            stub = VectorServiceStub(channel)
            stub.address = f"127.0.0.1:{port}"
            stub.is_serving = lambda: is_serving(channel)
            if wait:
                await eventually(stub.is_serving)
            yield stub

    return run


@pytest.fixture
async def vectors(replica):
    async with replica() as stub:
        yield stub


@pytest.fixture
def milvus_client(own_milvus):
    return lambda: closing(MilvusClient(own_milvus.url, dedicated=True, timeout=60))


class User:
    def __init__(self, facts, milvus_client):
        self._facts = facts
        self._milvus_client = milvus_client
        self.name = secrets.token_hex(8)
        self._said = 0

    async def open(self):
        write = options_pb2.PERMISSION_MEMORY_WRITE
        opened = await self._facts.Open(
            fact_pb2.OpenRequest(credential=KEY, user=self.name, create=True, permission=write)
        )
        self.caller, self.owner, self.version = opened.caller, opened.caller.owner_id, opened.version
        return self

    async def says(self, *texts):
        """Messages are numbered from 1, and each has a session of its own number."""
        for text in texts:
            self._said += 1
            message = memory_pb2.Message(id=str(self._said), role=memory_pb2.ROLE_USER, content=text)
            await self._facts.StoreMessages(
                fact_pb2.StoreMessagesRequest(
                    caller=self.caller, session_id=message.id, time_zone="UTC", messages=[message]
                )
            )
        await self.open()

    async def imports(self, texts):
        for at in range(0, len(texts), 500):
            messages = [
                memory_pb2.Message(id=str(number), role=memory_pb2.ROLE_USER, content=text)
                for number, text in enumerate(texts[at : at + 500], at)
            ]
            await self._facts.StoreMessages(
                fact_pb2.StoreMessagesRequest(caller=self.caller, session_id="all", time_zone="UTC", messages=messages)
            )
        await self.open()

    async def forgets(self, number):
        await self._facts.Remove(fact_pb2.RemoveRequest(caller=self.caller, session_id=str(number)))
        await self.open()

    async def catches_up(self, vectors):
        return not (await vectors.CatchUp(vector_pb2.CatchUpRequest(owner_id=self.owner))).pending

    async def finds(self, vectors, query, timeout=None, **options):
        search = SearchRequest(query=query, limit=10, kinds=[memory_pb2.KIND_EPISODE], time_zone="UTC")
        request = vector_pb2.FindRequest(owner_id=self.owner, version=self.version, search=search, **options)
        return await vectors.Find(request, timeout=timeout)

    def rows_in_milvus(self):
        with self._milvus_client() as client:
            [collection] = client.list_collections()
            return client.query(collection, f"owner == {self.owner}", output_fields=["*"])


@pytest.fixture
async def new_user(fact_address, milvus_client):
    async with connect("fact_svc", fact_address, TRUST) as channel:
        yield lambda: User(FactServiceStub(channel), milvus_client).open()


@pytest.fixture
async def user(new_user):
    return await new_user()


@pytest.fixture
def slow_jobs(monkeypatch):
    """While it is clear, no job is handed out. Ask for it first."""
    flowing, claim = asyncio.Event(), WorkServicer.ClaimJobs
    flowing.set()

    async def claim_when_flowing(*call):
        return await claim(*call) if flowing.is_set() else ClaimJobsResponse()

    monkeypatch.setattr(WorkServicer, "ClaimJobs", claim_when_flowing)
    return flowing
