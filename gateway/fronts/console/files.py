"""Serves the files under `static`. They are read once, so no request's path ever reaches the file system."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import RedirectResponse, Response

from tiermem.errors import NotFound

_FOLDER = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _File(NamedTuple):
    body: bytes
    media_type: str
    etag: str


def response(verb: str, path: str, headers: Headers) -> Response:
    if not path:
        return RedirectResponse("/console/", 308)
    file = _files().get("/index.html" if path == "/" else path)
    if file is None or verb not in ("GET", "HEAD"):
        raise NotFound("The console has no such page. It starts at /console/.")
    caching = {"etag": file.etag, "cache-control": "no-cache"}
    if headers.get("if-none-match") == file.etag:
        return Response(status_code=304, headers=caching)
    return Response(file.body, headers=caching, media_type=file.media_type)


@cache
def _files() -> dict[str, _File]:
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _MEDIA_TYPES)
    return {f"/{path.relative_to(_FOLDER).as_posix()}": _read(path) for path in paths}


def _read(path: Path) -> _File:
    body = path.read_bytes()
    return _File(body, _MEDIA_TYPES[path.suffix], f'"{hashlib.sha256(body).hexdigest()[:20]}"')
