"""Static files under an address that changes with their content."""

import hashlib
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parents[2]
_PACKAGES = ("club", "game", "lobby")


def static_digest() -> str:
    """A short fingerprint of our static files and of the browser's translations."""
    digest = hashlib.sha256()
    for package in _PACKAGES:
        for path in sorted((_ROOT / package).rglob("*")):
            is_static = "static" in path.relative_to(_ROOT).parts or path.name == "djangojs.mo"
            if is_static and path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def with_static_files(application: Any) -> Any:
    from django.apps import apps
    from django.conf import settings
    from servestatic import ServeStaticASGI

    served = ServeStaticASGI(application, immutable_file_test=lambda path, url: True)
    for app in apps.get_app_configs():
        if (folder := Path(app.path) / "static").is_dir():
            served.add_files(folder, prefix=settings.STATIC_URL)
    return served
