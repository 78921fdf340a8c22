"""The policies let through what the code calls, and nothing else."""

import re
from ipaddress import ip_address, ip_network
from itertools import product
from typing import NamedTuple

import pytest

from tests.k8s.manifests import CHECKOUT, selects
from tiermem_cli.server import services

pytestmark = pytest.mark.slow

STORE_PORTS = {"postgres": [5432, 6432], "redis": [6379, 6380], "milvus": [19530], "neo4j": [7687]}
PORTS = [22, 53, 80, 443, 4318, 8420, 8421, 9091, 9464, *(port for ports in STORE_PORTS.values() for port in ports)]


class Peer(NamedTuple):
    """A pod, or an address outside the cluster. Nothing is sent to either: the rules are only worked out."""

    namespace: dict | None = None
    labels: dict | None = None
    address: str | None = None


def in_namespace(name, labels=None, **namespace_labels):
    return Peer({"kubernetes.io/metadata.name": name} | namespace_labels, labels or {})


OUTSIDERS = {
    "dns": in_namespace("kube-system"),
    "monitoring": in_namespace("monitoring"),
    "client": in_namespace("app", **{"tiermem-client": "true"}),
    "namesake": in_namespace("other", {"app.kubernetes.io/component": "gateway"}),
    "public": Peer(address="203.0.113.7"),
    "private": Peer(address="10.1.2.3"),
    "link-local": Peer(address="169.254.1.1"),
}


def open_paths(overlay, directions=("Egress", "Ingress")):
    own = {name: in_namespace(overlay.namespace, pod["metadata"]["labels"]) for name, pod in overlay.pods.items()}
    policies = [policy["spec"] for policy in overlay.named("NetworkPolicy").values()]

    def matches(entry, peer):
        if block := entry.get("ipBlock"):
            ranges = [block["cidr"], *block.get("except", [])]
            inside = [peer.address and ip_address(peer.address) in ip_network(each) for each in ranges]
            return inside[0] and not any(inside[1:])
        namespaces = entry.get("namespaceSelector", {"matchLabels": in_namespace(overlay.namespace).namespace})
        pods = entry.get("podSelector", {})
        return not peer.address and selects(namespaces, peer.namespace) and selects(pods, peer.labels)

    def lets(name, direction, side, peer, port):
        if name not in own or direction not in directions:
            return True
        binding = [
            policy
            for policy in policies
            if direction in policy["policyTypes"] and selects(policy["podSelector"], own[name].labels)
        ]
        return not binding or any(
            any(matches(entry, peer) for entry in rule[side]) and port in [each["port"] for each in rule["ports"]]
            for policy in binding
            for rule in policy.get(direction.lower(), [])
        )

    peers = own | OUTSIDERS
    return {
        (source, target, port)
        for source, target, port in product(peers, peers, PORTS)
        if (source in own or target in own)
        and lets(source, "Egress", "to", peers[target], port)
        and lets(target, "Ingress", "from", peers[source], port)
    }


def calls_in_the_code():
    """(service, callee): a service whose stub it imports, a store whose address it reads, or a model."""
    for name in services.NAMES:
        package = CHECKOUT / services.package(name)
        source = "".join(file.read_text() for file in package.rglob("*.py"))
        stubs = {stub.replace("work", "fact") for stub in re.findall(r"\b(\w+)_pb2_grpc\b", source)}
        stores = set(re.findall(r"settings\.(\w+?)_ur[il]\b", (package / "app.py").read_text())) & set(STORE_PORTS)
        if "import open_graph" not in source:  # fact_svc only asks whether there is one
            stores.discard("neo4j")
        models = {"model"} if re.search(r"import (ModelClient|RemoteEmbedder)\b", source) else set()
        yield from ((name, callee) for callee in (stubs & set(services.NAMES)) - {name} | stores | models)


def test_the_policies_open_the_call_graph_and_nothing_else(overlay):
    expected = {(pod, "dns", 53) for pod in overlay.pods} | {("client", "gateway", 8420), ("client", "gateway", 8421)}
    for name in (*services.NAMES, "migrate"):
        expected |= {("monitoring", name, 9464), (name, "monitoring", 4318)}
    for caller, callee in (*calls_in_the_code(), ("migrate", "postgres")):
        if callee == "model":
            expected.add((caller, "public", 443))
        elif callee in services.NAMES:
            expected.add((caller, callee, 8421))
        elif overlay.name == "production":
            expected |= {(caller, "private", port) for port in STORE_PORTS[callee]}
        elif callee in overlay.pods:
            expected.add((caller, callee, STORE_PORTS[callee][0]))
    assert open_paths(overlay) == expected


@pytest.mark.parametrize("direction", ["Egress", "Ingress"])
def test_each_end_of_a_call_between_services_is_as_strict_as_both(overlay, direction):
    def between_services(paths):
        return {path for path in paths if {*path[:2]} <= {*services.NAMES}}

    assert between_services(open_paths(overlay, [direction])) == between_services(open_paths(overlay))
