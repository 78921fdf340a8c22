"""Each runs `tiermem fetch`, since the hub's client reads its variables once in a process."""

import hashlib
import json

import pytest

from tests.mirror_server import LOGIN, MirrorServer, only_through
from tests.tiermem_cli.processes import one_line, tiermem
from tests.vector_svc.embedding.test_embedders import tiny_model  # noqa: F401 (a fixture)

MODEL, COMMIT, TOKEN = "makers/tiny", "c" * 40, "hf_a-token-for-this-test"
WEIGHTS = f"/hub/{MODEL}/resolve/{COMMIT}/model.safetensors"
SETTINGS = ["TIERMEM_MODEL_HUB_URL", "HF_ENDPOINT"]


@pytest.fixture
def proxy():
    with MirrorServer() as server:
        yield server


@pytest.fixture
def mirror(tiny_model):  # noqa: F811
    """A hub at /hub. Like a real mirror, it passes on the hub's word that the weights can be had by Xet."""
    with MirrorServer() as server:
        tree = []
        for file in tiny_model.iterdir():
            path, content = f"/hub/{MODEL}/resolve/{COMMIT}/{file.name}", file.read_bytes()
            digest = hashlib.sha256(content).hexdigest()
            server.files[path], server.headers[path] = content, {"X-Repo-Commit": COMMIT, "ETag": f'"{digest}"'}
            tree.append({"type": "file", "path": file.name, "size": len(content), "oid": digest[:40]})
            if path == WEIGHTS:
                tree[-1] |= {"xetHash": digest, "lfs": {"oid": digest, "size": len(content), "pointerSize": 130}}
                server.headers[path] |= {"X-Xet-Hash": digest, "X-Xet-Refresh-Route": f"{server.url}/xet-read-token"}
        about = json.dumps({"id": MODEL, "sha": COMMIT}).encode()
        server.files |= {f"/hub/api/models/{MODEL}{end}": about for end in ("", "/revision/main")}
        server.files[f"/hub/api/models/{MODEL}/tree/{COMMIT}"] = json.dumps(tree).encode()
        yield server


@pytest.fixture
def fetch(proxy, tmp_path, monkeypatch):
    for name in (*SETTINGS, "HF_HUB_DISABLE_XET", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE", "HF_HUB_CACHE"):
        monkeypatch.delenv(name, raising=False)

    def run(**variables):
        for name, value in (only_through(proxy) | {"HF_HOME": tmp_path / "hf", "HF_TOKEN": TOKEN} | variables).items():
            monkeypatch.setenv(name, str(value))
        done = tiermem("fetch", cache_dir=tmp_path / "cache", embedding_model=MODEL, log_level="debug")
        assert "hunter2" not in done.stdout + done.stderr
        return done

    return run


@pytest.mark.parametrize(("setting", "login"), [("TIERMEM_MODEL_HUB_URL", None), ("HF_ENDPOINT", f"Bearer {TOKEN}")])
def test_the_model_comes_from_the_mirror_alone_and_ours_gets_no_token(fetch, mirror, proxy, tmp_path, setting, login):
    done = fetch(**{setting: f"{mirror.url}/hub/"})
    assert done.returncode == 0, done.stderr
    (card,) = tmp_path.glob("cache/embedders/*/card.json")
    assert json.loads(card.read_text())["digest"] == hashlib.sha256(mirror.files[WEIGHTS]).hexdigest()
    assert (mirror.logins, proxy.paths, [path for path in mirror.paths if "xet" in path]) == ({login}, [], [])


def test_our_setting_goes_before_the_clients_own(fetch, mirror, proxy):
    assert fetch(TIERMEM_MODEL_HUB_URL=f"{mirror.url}/hub", HF_ENDPOINT=proxy.url).returncode == 0
    assert proxy.paths == []


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_wrong_password_names_the_setting_and_a_right_one_is_sent(fetch, mirror, setting):
    mirror.login = "another"
    done = fetch(**{setting: f"{mirror.url_with_password}/hub"})
    assert f"{MODEL} from the mirror at 127.0.0.1 (HTTP 401). Check {setting}," in done.stderr.splitlines()[-1]
    mirror.login = LOGIN
    assert (done.returncode, fetch().returncode, mirror.logins) == (1, 0, {LOGIN})


def test_half_a_download_is_not_taken_for_the_model(fetch, mirror):
    weights = mirror.files.pop(WEIGHTS)
    assert "(HTTP 404). Check TIERMEM_MODEL_HUB_URL" in fetch(TIERMEM_MODEL_HUB_URL=f"{mirror.url}/hub").stderr
    with MirrorServer() as stopped:
        pass
    assert "Check TIERMEM_MODEL_HUB_URL" in fetch(TIERMEM_MODEL_HUB_URL=stopped.url_with_password).stderr
    mirror.files[WEIGHTS] = weights
    assert fetch(TIERMEM_MODEL_HUB_URL=f"{mirror.url}/hub").returncode == 0


def test_a_password_that_breaks_its_url_is_refused_unquoted(fetch, mirror):
    done = fetch(TIERMEM_MODEL_HUB_URL=mirror.url.replace("//", "//ada:hunter2/x@"))
    assert "TIERMEM_MODEL_HUB_URL is not valid." in one_line(done)


def test_a_blocked_hub_suggests_a_mirror(fetch):
    assert "from Hugging Face (ProxyError). Set TIERMEM_MODEL_HUB_URL to a mirror" in fetch().stderr
