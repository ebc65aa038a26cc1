"""What `serve` notes in the data folder, for its pages and for its own next start."""

import json
import threading
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from django.conf import settings

from club.server.atomic_files import atomic_write
from club.server.notices import Notice

DEFAULT_PORT = 8000

# Also for reading, because Windows cannot replace a file that is open.
_using = threading.RLock()


@dataclass(frozen=True)
class ServerState:
    """The content of serving.json."""

    host: str = ""  # Blank: every address of this machine.
    port: int = DEFAULT_PORT
    workers: int = 1
    started_at: float | None = None
    keeps_awake: bool = False
    last_url: str = ""
    # The organiser's pick: an address, a name or a URL. The adapter is followed if it changes.
    picked: str = ""
    picked_adapter: str = ""
    notices: list[str] = field(default_factory=list)
    starting_again: bool = False
    restore_form: str = ""  # The latest one, to know a repeat of it.

    @property
    def notice_texts(self) -> list[str]:
        return [str(notice.label) for notice in Notice if notice in self.notices]

    @classmethod
    def load(cls) -> Self:
        try:
            with _using:
                return cls(**json.loads(_path().read_bytes()))
        except (OSError, ValueError, TypeError):
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> None:
        with _using, atomic_write(_path()) as file:
            file.write(json.dumps(asdict(replace(cls.load(), **changes)), indent=2).encode())


def _path() -> Path:
    return Path(settings.DATA_DIR) / "serving.json"
