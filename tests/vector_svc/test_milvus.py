"""Against a Milvus Lite on a TCP port, as a full Milvus is reached: gRPC never sends a unix socket to a proxy."""

import socket
import subprocess
import sys
from contextlib import closing

import numpy as np
import pymilvus
import pytest

from tests.mirror_server import MirrorServer
from tests.tiermem_cli.processes import eventually, free_ports
from vector_svc.milvus import Milvus


@pytest.fixture(scope="module")
def uri(tmp_path_factory):
    data, (port,) = tmp_path_factory.mktemp("lite"), free_ports(1)
    options = [f"--data-dir={data}", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen([sys.executable, "-P", "-m", "milvus_lite", "server", *options], cwd=data) as server:

        def listens():
            assert server.poll() is None
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(listens)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.parametrize("variable", ["https_proxy", "http_proxy", "grpc_proxy"])
def test_calls_do_not_go_to_a_proxy(uri, monkeypatch, variable):
    for name in ("no_proxy", "no_grpc_proxy", "https_proxy", "http_proxy", "grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    with MirrorServer() as proxy:
        monkeypatch.setenv(variable, proxy.url)
        with closing(Milvus(uri, "")) as milvus:
            assert milvus.is_lite
        assert proxy.paths == []


def test_a_new_collection_asks_to_be_mapped_and_still_works(uri):
    with closing(Milvus(uri, "")) as milvus:
        milvus.create("mapped", 4, "a note")
        assert milvus._client.describe_collection("mapped")["properties"]["mmap.enabled"] == "true"
        assert milvus.note("mapped") == "a note"
        milvus.load("mapped")
        milvus.upsert("mapped", 1, {7: np.ones((1, 4), np.float32)})
        assert milvus.nearest("mapped", 1, np.ones((1, 4), np.float32), 5) == {7: 1}


def test_a_full_milvus_is_asked_to_map_the_index_before_it_loads_and_may_refuse(uri, monkeypatch):
    asked = []

    def refuse(name, index, properties, **_):
        asked.append((index, properties))
        raise pymilvus.MilvusException(message="not in auto index mode")

    with closing(Milvus(uri, "")) as milvus:
        milvus.is_lite = False
        monkeypatch.setattr(milvus._client, "alter_index_properties", refuse)
        monkeypatch.setattr(milvus._client, "load_collection", lambda *_, **__: asked.append("load"))
        milvus.create("indexed", 4, "")
        milvus.load("indexed")
        assert asked == [("vector", {"mmap.enabled": "true"}), "load"]
