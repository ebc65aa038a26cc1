"""What `serve` notes in the data folder, for its pages and for its own next start."""

import json
import secrets
import threading
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from django.conf import settings

DEFAULT_PORT = 8000

_updating = threading.Lock()


@dataclass(frozen=True)
class Serving:
    host: str = ""  # Blank: every address of this machine.
    port: int = DEFAULT_PORT
    workers: int = 1
    started_at: float | None = None
    keeps_awake: bool = False
    last_url: str = ""
    # The organiser's pick: an address, a name or a URL. The adapter is followed if it changes.
    picked: str = ""
    picked_adapter: str = ""

    @classmethod
    def load(cls) -> Self:
        try:
            return cls(**json.loads(_path().read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> None:
        draft = _path().with_suffix(f".{secrets.token_hex(4)}")
        try:
            with _updating:
                draft.write_text(json.dumps(asdict(replace(cls.load(), **changes)), indent=2))
                draft.replace(_path())
        finally:
            draft.unlink(missing_ok=True)


def _path() -> Path:
    return Path(settings.DATA_DIR) / "serving.json"
