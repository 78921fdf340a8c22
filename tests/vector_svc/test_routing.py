"""Three replicas behind one address."""

from collections import defaultdict
from contextlib import AsyncExitStack

from svc_kit.rpc.channels import connect
from tests.cluster import TRUST
from tiermem.internal.v1.vector_pb2_grpc import VectorServiceStub
from vector_svc.indexes import Indexes


async def test_user_stays_with_one_replica_and_moves_only_when_that_one_dies(replica, new_user, monkeypatch):
    served, open_index = defaultdict(set), Indexes.open

    def noting(indexes, owner):
        served[owner].add(indexes)
        return open_index(indexes, owner)

    monkeypatch.setattr(Indexes, "open", noting)
    users = [await new_user() for _ in range(45)]
    for user in users:
        await user.says(f"I am {user.name}")

    async def homes(*gateways):
        served.clear()
        for gateway in gateways:
            for user in users:
                assert (await user.finds(gateway, user.name)).matches[0].hit.text == f"I am {user.name}"
        return {owner: home for owner, (home,) in served.items()}

    async with AsyncExitStack() as lasting, AsyncExitStack() as dying:
        addresses = [(await stack.enter_async_context(replica())).address for stack in (lasting, lasting, dying)]
        gateways = [
            VectorServiceStub(
                await lasting.enter_async_context(connect("vector_svc", f"ipv4:{','.join(addresses)}", TRUST))
            )
            for _ in range(2)
        ]
        before = await homes(*gateways)
        await dying.aclose()
        after = await homes(*gateways)
    (dead,) = set(before.values()) - set(after.values())
    assert len(set(before.values())) == 3
    assert {owner for owner in before if before[owner] is not after[owner]} == {
        owner for owner in before if before[owner] is dead
    }
