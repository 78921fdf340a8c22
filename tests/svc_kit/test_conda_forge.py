import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from svc_kit.conda_forge import InstallError, install


def test_a_cache_that_can_not_be_written_is_one_line_with_the_cure(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InstallError, match=r"^Can't fetch tzdata from conda-forge: .* Choose a cache folder .*$"):
        install(tmp_path / "file", "zones", ["tzdata"])


@pytest.mark.slow
def test_racing_callers_fetch_once_and_later_ones_not_at_all(tmp_path, capfd):
    def fetch(_=None):
        return install(tmp_path, "zones", ["tzdata"], with_dependencies=False)

    with ThreadPoolExecutor(2) as threads:
        prefix, same = threads.map(fetch, range(2))
    said = capfd.readouterr().err
    assert prefix == same
    assert (prefix / "share/zoneinfo/Asia/Shanghai").is_file()
    assert said.count("Fetching tzdata") == 1
    assert " MB\n" in said
    assert fetch() == prefix
    assert capfd.readouterr().err == ""


@pytest.mark.slow
def test_an_interrupted_fetch_is_done_again_and_others_can_run_the_result(tmp_path):
    strict = os.umask(0o077)
    try:
        prefix = install(tmp_path, "zip", ["bzip2 1.*"])
        (prefix / ".complete").unlink()
        (prefix / "bin/bzip2").write_text("half of it")
        install(tmp_path, "zip", ["bzip2 1.*"])
    finally:
        os.umask(strict)
    assert subprocess.run([prefix / "bin/bzip2"], input=b"", capture_output=True).stdout.startswith(b"BZh")
    assert (prefix / "bin/bzip2").stat().st_mode & 0o005 == 0o005


@pytest.mark.slow
def test_a_version_that_does_not_exist_is_named(tmp_path):
    with pytest.raises(InstallError, match=r"No package matches tzdata <1"):
        install(tmp_path, "zones", ["tzdata <1"], with_dependencies=False)
