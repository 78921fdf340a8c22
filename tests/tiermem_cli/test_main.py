"""What the command refuses before it starts anything."""

import json
import socket
import subprocess
import sys

import pytest

from tests.tiermem_cli.processes import KEY, free_ports, one_line, tiermem
from tiermem_cli.server.embedded import open_data_folder

ANY_PORTS = ["--http-port", "0", "--grpc-port", "0"]


def test_help_loads_no_service_and_no_heavy_library():
    script = "import sys, tiermem_cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"grpc", "pydantic", "numpy", "svc_kit", "gateway"}.intersection(loaded)


@pytest.mark.parametrize("option", ["--http-port", "--grpc-port"])
def test_a_taken_port_is_one_line_and_no_folder_is_made(tmp_path, option):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = one_line(tiermem("up", "--data-dir", tmp_path / "data", *ANY_PORTS, option, port))
    assert f"Port {port} is in use" in said
    assert option in said
    assert not (tmp_path / "data").exists()


def test_a_folder_in_use_is_one_line(tmp_path):
    with open_data_folder(tmp_path):
        assert "is in use by another Tiermem" in one_line(tiermem("up", "--data-dir", tmp_path, *ANY_PORTS))


def test_a_damaged_key_file_is_not_replaced_in_silence(tmp_path):
    (tmp_path / "bootstrap.key").write_text("short")
    assert "bootstrap.key holds no key" in one_line(tiermem("up", "--data-dir", tmp_path, *ANY_PORTS))


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("bootstrap_key", "hunter2", "TIERMEM_BOOTSTRAP_KEY is not valid: it should have at least 16 characters"),
        ("session_turns", "hunter2", "TIERMEM_SESSION_TURNS is not valid: it should be a valid integer"),
        ("llm_base_url", "hunter2", "TIERMEM_LLM_BASE_URL is not valid: it should be a URL"),
        ("llm_extra_body", "{hunter2", "TIERMEM_LLM_EXTRA_BODY is not JSON"),
        ("milvus_uri", "hunter2", "TIERMEM_MILVUS_URI is not valid: it should be a URL"),
        ("extractor", "llm", "TIERMEM_EXTRACTOR is llm, but no model is set"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_shown(tmp_path, name, value, complaint):
    said = one_line(tiermem("up", "--data-dir", tmp_path, *ANY_PORTS, **{name: value}))
    assert complaint in said
    assert "hunter2" not in said


def test_a_misspelt_setting_is_pointed_out(tmp_path):
    said = tiermem("reindex", "--data-dir", tmp_path, llm_modle="x", service_host="x").stderr
    assert "TIERMEM_LLM_MODLE is not a setting, and is ignored. Did you mean TIERMEM_LLM_MODEL?" in said
    assert "SERVICE_HOST" not in said


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["up", "--http-port", "9", "--grpc-port", "9"], "are both 9"),
        (["serve", "memory"], "Choose one of gateway, recall, session, fact, vector, extractor"),
        (["serve", "recall", "--listen", "8424"], "Write it as HOST:PORT"),
        (["serve", "recall", "--http-listen", "127.0.0.1:0"], "Only the gateway serves HTTP"),
        (["serve", "session_svc", "--listen", "127.0.0.1:0"], "TIERMEM_REDIS_URL is not set"),
        (["eval", "absent.jsonl"], "Can't read absent.jsonl: No such file"),
    ],
)
def test_a_bad_argument_is_one_line(arguments, complaint):
    assert complaint in one_line(tiermem(*arguments))


def test_reindex_does_not_send_the_key_to_the_port_of_a_killed_run(tmp_path):
    (tmp_path / "up.json").write_text(json.dumps({"grpc": f"127.0.0.1:{free_ports(1)[0]}"}))
    (tmp_path / "bootstrap.key").write_text(KEY)
    said = one_line(tiermem("reindex", "--data-dir", tmp_path))
    assert f"No Tiermem is running on {tmp_path}. Start it with `tiermem up`" in said


@pytest.mark.parametrize(
    ("key", "complaint"), [("", "Set TIERMEM_API_KEY"), ("密钥", "Copy it again"), (KEY, "can't be reached")]
)
def test_reindex_says_why_it_can_not_call_an_address(key, complaint):
    assert complaint in one_line(tiermem("reindex", address=f"127.0.0.1:{free_ports(1)[0]}", api_key=key))
