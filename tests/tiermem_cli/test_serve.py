import json
from contextlib import ExitStack

import pytest

from tests.tiermem_cli.processes import KEY, Rest, Running, eventually, free_ports

NAMES = ["gateway", "extractor", "vector", "recall_svc", "session", "fact"]  # callers first: any order must work


@pytest.mark.slow
def test_a_turn_remembers_across_six_processes(tmp_path, new_database, redis_url, milvus_uri, model):
    http_port, *ports = free_ports(7)
    addresses = {name: f"127.0.0.1:{port}" for name, port in zip(NAMES, ports, strict=True)}
    shared = {f"{name.removesuffix('_svc')}_address": addresses[name] for name in NAMES[1:]}
    own = {
        "gateway": {"llm_base_url": model.base_url, "llm_model": "scripted", "recall_timeout_ms": 30_000},
        "fact": {"postgres_url": new_database(), "bootstrap_key": KEY},
        "session": {"redis_url": redis_url},
        "vector": {"milvus_uri": milvus_uri},
    }
    with ExitStack() as stack:
        services = []
        for name, address in addresses.items():
            options = ["--listen", address] + ["--http-listen", f"127.0.0.1:{http_port}"] * (name == "gateway")
            service = Running(tmp_path / name, "serve", name, *options, **shared, **own.get(name, {}))
            services.append(stack.enter_context(service))
        for service in services:
            service.wait_for('"serving"')
        rest = Rest(http_port)
        eventually(rest.is_ready)

        rest.say("ada", "I'm allergic to walnuts.")
        rest.learn("ada")
        model.will("Try dried figs.\n[Summary] Suggested figs.")
        turn = rest.post("ada", "chat", session_id="s2", message="Can you suggest a snack for me?")
        assert (turn["reply"].strip(), turn["degraded"]) == ("Try dried figs.", [])
        assert "walnut" in json.dumps(model.requests)
        assert "figs" in rest.post("ada", "context", session_id="s2", message="Where can I buy those?")["text"]

        for service in services:
            service.process.terminate()
        assert [service.process.wait() for service in services] == [0] * 6
        assert not [service.output for service in services if "Traceback" in service.output]
