"""Compiles and lints the protos."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

from google.protobuf.descriptor_pb2 import FileDescriptorSet

PACKAGES = [Path("tiermem/v1"), Path("tiermem/internal"), Path("tiermem/internal/v1")]


class Compiled(NamedTuple):
    code: dict[Path, bytes]
    image: FileDescriptorSet
    """The protos with their comments, which the generated code leaves out."""


def compile_protos(protos: Path) -> Compiled:
    with tempfile.TemporaryDirectory() as scratch:
        out, image = Path(scratch), Path(scratch) / "image.binpb"
        _run(
            *(sys.executable, "-m", "grpc_tools.protoc"),
            f"--proto_path={protos}",
            f"--proto_path={sysconfig.get_path('purelib')}",  # google/api comes with googleapis-common-protos
            *(f"--{plugin}_out={out}" for plugin in ("python", "grpc_python", "mypy", "mypy_grpc")),
            "--mypy_opt=quiet",
            "--mypy_grpc_opt=quiet",
            *(f"--descriptor_set_out={image}", "--include_imports", "--include_source_info"),
            *sorted(protos.rglob("*.proto")),
        )
        _run("buf", "lint", image, "--config", protos / "buf.yaml")
        for stubs in out.rglob("*_pb2_grpc.py"):
            if "Stub" not in stubs.read_text(encoding="utf-8"):
                stubs.unlink()
                stubs.with_suffix(".pyi").unlink()
        for package in PACKAGES:
            (out / package / "__init__.py").touch()
        code = {path: (out / path).read_bytes() for path in code_under(out)}
        return Compiled(code, FileDescriptorSet.FromString(image.read_bytes()))


def code_under(root: Path) -> set[Path]:
    return {path.relative_to(root) for package in PACKAGES for path in (root / package).glob("*") if path.is_file()}


def _run(*command: str | Path) -> None:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])  # protoc finds its plugins there
    if subprocess.run(command, env={**os.environ, "PATH": path}, check=False).returncode:
        sys.exit(1)
