"""Writes everything that is made from the protos and the settings. With --check, fails if any is out of date."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from scripts import protoc

ROOT = Path(__file__).parents[1]


def documents(image: FileDescriptorSet) -> dict[Path, bytes]:
    # These import the generated code, so they can't be loaded until it is current.
    from scripts import api_reference, client, console_names, openapi, settings_reference
    from scripts.contract import Comments

    comments = Comments(image)
    return {
        Path("gateway/openapi.json"): openapi.render(comments).encode(),
        Path("docs/reference/api.md"): api_reference.render(comments).encode(),
        Path("docs/reference/settings.md"): settings_reference.render().encode(),
        Path("gateway/fronts/console/static/js/text/chinese-names.js"): console_names.render().encode(),
        **client.render(image, comments),
    }


def update(root: Path, wanted: Mapping[Path, bytes | None], *, check: bool) -> None:
    """None stands for a file that should be gone."""
    stale = {
        path: content
        for path, content in sorted(wanted.items())
        if content != ((root / path).read_bytes() if (root / path).exists() else None)
    }
    if check and stale:
        sys.exit(f"Out of date: {', '.join(map(str, stale))}. Run `make generate`.")
    for path, content in stale.items():
        if content is None:
            (root / path).unlink()
        else:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    code, image = protoc.compile_protos(ROOT / "protos")
    update(ROOT, {**dict.fromkeys(protoc.code_under(ROOT)), **code}, check=check)
    update(ROOT, documents(image), check=check)


if __name__ == "__main__":
    main()
