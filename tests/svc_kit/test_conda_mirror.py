import hashlib
import io
import json
import tarfile

import pytest

from svc_kit.conda_forge import InstallError, install
from tests.mirror_server import LOGIN, MirrorServer, only_through
from tests.tiermem_cli.processes import tiermem

PACKAGE = "greeting-1.0-0.tar.bz2"
both_ways = pytest.mark.parametrize("with_dependencies", [True, False])


@pytest.fixture(autouse=True)
def proxy(monkeypatch):
    with MirrorServer() as server:
        for name, value in only_through(server).items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def mirror():
    """A channel at /forge, with one package."""
    record = {"name": "greeting", "version": "1.0", "build": "0", "build_number": 0, "depends": []}
    record |= {"subdir": "noarch", "noarch": "generic"}
    paths = {"paths_version": 1, "paths": [{"_path": "share/greeting", "path_type": "hardlink"}]}
    files = {"info/index.json": json.dumps(record), "info/paths.json": json.dumps(paths), "share/greeting": "hello"}
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    package = packed.getvalue()
    record |= {"size": len(package), "sha256": hashlib.sha256(package).hexdigest()}
    with MirrorServer() as server:
        server.files[f"/forge/noarch/{PACKAGE}"] = package
        server.files["/forge/noarch/repodata.json"] = json.dumps({"packages": {PACKAGE: record}}).encode()
        yield server


@both_ways
def test_a_package_comes_from_the_mirror_alone_and_then_from_the_cache(mirror, proxy, tmp_path, with_dependencies):
    def fetch(url):
        return install(tmp_path, "hi", ["greeting"], with_dependencies=with_dependencies, mirror_url=url)

    prefix = fetch(f"{mirror.url}/forge/")
    assert (prefix / "share/greeting").read_text() == "hello"
    assert fetch(None) == prefix
    assert (mirror.logins, proxy.paths) == ({None}, [])


@both_ways
def test_a_password_goes_to_the_mirror_and_into_no_line_or_file(mirror, tmp_path, capfd, with_dependencies):
    mirror.login, url = LOGIN, f"{mirror.url_with_password}/forge"
    install(tmp_path, "hi", ["greeting"], with_dependencies=with_dependencies, mirror_url=url)
    said = capfd.readouterr().err
    assert "Fetching greeting from the mirror of conda-forge at 127.0.0.1 into" in said
    assert "hunter2" not in said
    assert [path for path in tmp_path.rglob("*") if path.is_file() and b"hunter2" in path.read_bytes()] == []


@both_ways
@pytest.mark.parametrize("fault", ["wrong password", "wrong folder", "lost package", "damaged package"])
def test_a_mirrors_failure_names_the_setting_and_not_the_password(mirror, tmp_path, capfd, fault, with_dependencies):
    url = mirror.url_with_password + ("/other" if fault == "wrong folder" else "/forge")
    if fault == "wrong password":
        mirror.login = "another"
    elif fault == "lost package":
        del mirror.files[f"/forge/noarch/{PACKAGE}"]
    elif fault == "damaged package":
        mirror.files[f"/forge/noarch/{PACKAGE}"] = b"something else"
    line = r"^Can't fetch greeting from the mirror of conda-forge at 127.0.0.1: .* TIERMEM_CONDA_FORGE_URL must .*$"
    with pytest.raises(InstallError, match=line) as failure:
        install(tmp_path, "hi", ["greeting"], with_dependencies=with_dependencies, mirror_url=url)
    assert "hunter2" not in f"{failure.value} {capfd.readouterr()}"


@pytest.mark.parametrize("password", ["hunter2/x", "1/hunter2", "1?hunter2", "1#hunter2", "[hunter2"])
def test_a_password_that_breaks_its_url_is_refused_unquoted(mirror, tmp_path, password):
    with pytest.raises(InstallError, match=r"^TIERMEM_CONDA_FORGE_URL is not valid\. .* percent-encode") as failure:
        install(tmp_path, "hi", ["greeting"], mirror_url=mirror.url.replace("//", f"//ada:{password}@"))
    assert "hunter2" not in str(failure.value)


def test_a_blocked_channel_suggests_a_mirror(tmp_path):
    with pytest.raises(InstallError, match=r"from conda-forge: .* Or set TIERMEM_CONDA_FORGE_URL to a mirror\.$"):
        install(tmp_path, "hi", ["greeting"])


@pytest.mark.slow
@pytest.mark.parametrize("command", ["up", "demo", "eval"])
def test_a_command_asks_the_mirror_for_its_stores(mirror, proxy, tmp_path, command):
    asked = {"messages": [{"id": "m", "text": "Hi."}], "questions": [{"text": "Hi?", "evidence": ["m"]}]}
    (file := tmp_path / "asked.jsonl").write_text(json.dumps(asked))
    arguments = {"up": ["--data-dir", tmp_path / "data", "--http-port", 0, "--grpc-port", 0], "eval": [file]}
    settings = {"cache_dir": tmp_path / "cache", "conda_forge_url": f"{mirror.url_with_password}/forge"}
    done = tiermem(command, *arguments.get(command, []), **settings)
    assert (done.returncode, mirror.logins, proxy.paths) == (1, {LOGIN}, [])
    assert "TIERMEM_CONDA_FORGE_URL" in done.stderr.splitlines()[-1]  # this mirror has no PostgreSQL
    assert "hunter2" not in done.stdout + done.stderr
