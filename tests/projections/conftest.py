"""A cluster with a graph, and with a Bolt server and a Milvus that its tests may kill."""

import tempfile

import pytest

from tests import bolt_server
from tests.cluster import Cluster
from tiermem_cli.server.embedded import Supervisor, open_data_folder
from tiermem_cli.server.embedded.milvus import start_milvus


@pytest.fixture(scope="module")
def bolt(cache_dir, tmp_path_factory):
    server = bolt_server.BoltServer(cache_dir, tmp_path_factory.mktemp("bolt"))
    server.start()
    yield server
    server.kill()


@pytest.fixture(scope="module")
def milvus(tmp_path_factory):
    with open_data_folder(tmp_path_factory.mktemp("milvus")) as folder, Supervisor(folder) as supervisor:
        yield start_milvus(supervisor)


@pytest.fixture(scope="module")
def cluster(bolt, milvus, new_database, redis_url, cache_dir):
    stores = {"postgres_url": new_database(), "redis_url": redis_url, "milvus_uri": milvus.url}
    graph = {"neo4j_uri": bolt.uri, "neo4j_user": bolt_server.USER, "neo4j_password": bolt_server.PASSWORD}
    with (
        tempfile.TemporaryDirectory() as socket_dir,
        Cluster(socket_dir, cache_dir=cache_dir, **stores, **graph) as running,
    ):
        yield running
