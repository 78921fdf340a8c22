import json

from tests.tiermem_cli.processes import free_ports, tiermem


def test_embedded_stores_are_tried_without_touching_the_data_folder(tmp_path, cache_dir):
    done = tiermem("doctor", "--json", "--data-dir", tmp_path / "data", cache_dir=cache_dir)
    states = {each["name"]: each["state"] for each in json.loads(done.stdout)}
    names = ["Embedded stores", "Embedder", "PostgreSQL", "Redis", "Milvus", "Chat model"]
    assert (done.returncode, states, list(tmp_path.iterdir())) == (0, dict.fromkeys(names, "ok"), [])


def test_each_store_that_is_down_is_named_with_its_setting_and_without_its_password(model):
    (port,) = free_ports(1)
    done = tiermem(
        "doctor",
        postgres_url=f"postgresql://ada:hunter2@127.0.0.1:{port}/memory",
        redis_url=f"redis://:hunter2@127.0.0.1:{port}",
        milvus_uri=f"http://127.0.0.1:{port}",
        neo4j_uri=f"bolt://127.0.0.1:{port}",
        embedding_base_url=f"{model.base_url}/wrong",
    )
    assert (done.returncode, done.stderr, "hunter2" in done.stdout) == (1, "tiermem: Found 5 faults.\n", False)
    for setting in ("POSTGRES_URL", "REDIS_URL", "MILVUS_URI", "NEO4J_", "EMBEDDING_MODEL"):
        assert f"TIERMEM_{setting}" in done.stdout
