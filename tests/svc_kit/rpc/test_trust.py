import pytest
import trustme

from svc_kit.rpc.channels import connect, is_serving
from svc_kit.rpc.server import serve
from svc_kit.rpc.trust import Trust
from svc_kit.settings import Settings, SetupError
from tests.cluster import TRUST
from tests.svc_kit.rpc.stand_in_service import servicers
from tiermem.errors import Unavailable
from tiermem.v1.memory_service_pb2 import FlushRequest, FlushResponse
from tiermem.v1.memory_service_pb2_grpc import MemoryServiceStub


async def flush(_request, _context):
    return FlushResponse(pending=["reached"])


async def call(server, client):
    async with (
        serve("127.0.0.1:0", servicers(Flush=flush), trust=server) as port,
        connect("memory_svc", f"127.0.0.1:{port}", client) as channel,
    ):
        try:
            return await is_serving(channel), (await MemoryServiceStub(channel).Flush(FlushRequest())).pending[0]
        except Unavailable as error:
            return await is_serving(channel), error.message


def tls_files(folder):
    folder.mkdir()
    authority, files = trustme.CA(), {f"tls_{name}_file": folder / name for name in ("cert", "key", "ca")}
    certificate = authority.issue_cert("tiermem.internal")
    for pem, file in zip(
        (certificate.cert_chain_pems[0], certificate.private_key_pem, authority.cert_pem), files.values(), strict=True
    ):
        pem.write_to_path(file)
    return files | {"tls_server_name": "tiermem.internal"}


@pytest.mark.parametrize("client", [None, Trust("another-secret-altogether")])
async def test_call_without_the_secret_is_refused_and_health_is_open(client):
    healthy, answer = await call(TRUST, client)
    assert (healthy, "TIERMEM_SERVICE_SECRET" in answer) == (True, True)


async def test_with_tls_only_a_caller_that_trusts_the_certificate_gets_through(tmp_path):
    ours, theirs = (Trust.of(Settings(**tls_files(tmp_path / name))) for name in ("ours", "theirs"))
    assert await call(ours, ours) == (True, "reached")
    for client in (theirs, TRUST):
        assert await call(ours, client) == (False, "memory_svc can't be reached (UNAVAILABLE). Try again shortly.")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"service_secret": None}, "SERVICE_SECRET is not set"),
        ({"service_secret": "很长很长很长很长很长很长很长很长的"}, "printable ASCII"),
        ({"tls_key_file": None}, "needs all of"),
        ({"tls_key_file": __file__}, "all in PEM"),
        ({"tls_ca_file": "missing.pem"}, "No such file"),
    ],
)
def test_bad_setup_is_named(tmp_path, change, complaint):
    with pytest.raises(SetupError, match=complaint):
        Trust.of(Settings(**tls_files(tmp_path / "tls") | change))
