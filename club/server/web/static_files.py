"""Static files, compressed in memory, under an address that changes with their content.

Libraries for this serve compressed files only from a build step, which the club does without.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings

from club.installation import ROOT
from club.server.web.asgi_messages import PLAIN_TEXT, Receive, Scope, Send, answer, header

PREFIX = "/static/"

_PACKAGES = ("club", "game", "lobby")
# Not `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": b"text/css; charset=utf-8",
    ".js": b"text/javascript; charset=utf-8",
    ".json": b"application/json",
    ".png": b"image/png",
    ".svg": b"image/svg+xml",
}


def static_digest() -> str:
    """A short fingerprint of our static files and of the browser's translations."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        for path in sorted((ROOT / package).rglob("*.*")):
            if path.suffix in _TYPES or path.name == "djangojs.mo":
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


async def static_files(scope: Scope, receive: Receive, send: Send) -> None:
    digest, _, name = scope["path"].removeprefix(PREFIX).partition("/")
    path = _files().get(name)
    if not path or scope["method"] not in ("GET", "HEAD"):
        await answer(send, 405 if path else 404, PLAIN_TEXT, b"")
        return
    if digest != settings.STATIC_DIGEST:
        await answer(send, 410, PLAIN_TEXT, b"")  # The page is from before an update, and reloads.
        return
    compressed = "gzip" in header(scope["headers"], b"accept-encoding")
    body = _content(path, compressed)
    headers = [
        (b"Content-Type", _TYPES.get(path.suffix, b"application/octet-stream")),
        (b"Content-Length", b"%d" % len(body)),
        (b"Cache-Control", b"public, max-age=31536000, immutable"),
        (b"Vary", b"Accept-Encoding"),
        (b"X-Content-Type-Options", b"nosniff"),
    ]
    if compressed:
        headers.append((b"Content-Encoding", b"gzip"))
    await answer(send, 200, headers, body)


@cache
def _files() -> dict[str, Path]:
    # Reversed: as with templates, the app that is listed first wins.
    folders = [Path(app.path) / "static" for app in reversed(list(apps.get_app_configs()))]
    return {
        path.relative_to(folder).as_posix(): path
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file()
    }


@cache
def _content(path: Path, compressed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0) if compressed else path.read_bytes()
