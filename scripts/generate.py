"""Writes everything that is made from the protos. With --check, lints them and fails if anything is out of date."""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROTOS = ROOT / "protos"
PACKAGES = [Path("tiermem/v1"), Path("tiermem/internal"), Path("tiermem/internal/v1")]


def run_tool(*command: str | Path) -> None:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])  # protoc finds its plugins there
    if subprocess.run(command, env={**os.environ, "PATH": path}, check=False).returncode:
        sys.exit(1)


def compile_protos(out: Path, image: Path) -> None:
    run_tool(
        *(sys.executable, "-m", "grpc_tools.protoc"),
        f"--proto_path={PROTOS}",
        f"--proto_path={sysconfig.get_path('purelib')}",  # google/api comes with googleapis-common-protos
        *(f"--{plugin}_out={out}" for plugin in ("python", "grpc_python", "mypy", "mypy_grpc")),
        "--mypy_opt=quiet",
        "--mypy_grpc_opt=quiet",
        *(f"--descriptor_set_out={image}", "--include_imports", "--include_source_info"),
        *sorted(PROTOS.rglob("*.proto")),
    )
    for stubs in out.rglob("*_pb2_grpc.py"):
        if "Stub" not in stubs.read_text(encoding="utf-8"):
            stubs.unlink()
            stubs.with_suffix(".pyi").unlink()
    for package in PACKAGES:
        (out / package / "__init__.py").touch()


def files_under(root: Path, folders: list[Path]) -> dict[Path, bytes]:
    paths = (path for folder in folders for path in (root / folder).glob("*") if path.is_file())
    return {path.relative_to(root): path.read_bytes() for path in paths}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        out, image = Path(scratch), Path(scratch) / "image.binpb"
        compile_protos(out, image)
        run_tool("buf", "lint", image, "--config", PROTOS / "buf.yaml")
        wanted = files_under(out, PACKAGES)
    present = files_under(ROOT, PACKAGES)
    stale = sorted(path for path in wanted.keys() | present.keys() if wanted.get(path) != present.get(path))
    if check and stale:
        sys.exit(f"Out of date: {', '.join(map(str, stale))}. Run `make generate`.")
    for path in stale:
        (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
        if path in wanted:
            (ROOT / path).write_bytes(wanted[path])
        else:
            (ROOT / path).unlink()


if __name__ == "__main__":
    main()
