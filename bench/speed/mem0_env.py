"""mem0's own environment: a Python with CPU-only torch, and a PostgreSQL with pgvector."""

import os
import subprocess
from pathlib import Path

from svc_kit import conda_forge

MEM0 = "mem0ai==2.2.1"

# PyPI's torch for Linux brings 3 GB of CUDA with it. spaCy turns on mem0's keyword and entity scoring.
_FROM_CONDA_FORGE = ["python 3.12.*", "pytorch-cpu", "spacy 3.8.*", "spacy-model-en_core_web_sm"]
_FROM_PYPI = [MEM0, "sentence-transformers", "psycopg[binary,pool]"]


def mem0_python(cache_dir: Path) -> Path:
    base = conda_forge.install(cache_dir, "bench-torch", _FROM_CONDA_FORGE)
    environment = cache_dir / "bench" / f"{MEM0.replace('==', '-')}-{base.name}"
    python, complete = environment / "bin/python", environment / ".complete"
    if not complete.exists():
        clean = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        subprocess.run(
            [base / "bin/python", "-m", "venv", "--system-site-packages", environment], check=True, env=clean
        )
        subprocess.run([python, "-m", "pip", "install", "--quiet", *_FROM_PYPI], check=True, env=clean)
        complete.touch()
    return python


def pgvector_prefix(cache_dir: Path) -> Path:
    return conda_forge.install(cache_dir, "bench-pgvector", ["postgresql", "pgvector"])
