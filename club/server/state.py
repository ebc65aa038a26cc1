"""What `serve` notes in the data folder, for its pages and for its own next start."""

import json
import threading
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from django.conf import settings

from club.server.atomic_files import atomic_write, patiently
from club.server.notices import Notice

DEFAULT_PORT = 8000

_updating = threading.Lock()


@dataclass(frozen=True)
class ServerState:
    """The content of serving.json."""

    host: str = ""  # Blank: every address of this machine.
    port: int = DEFAULT_PORT
    workers: int = 1
    started_at: float | None = None
    keeps_awake: bool = False
    keeps_screen_on: bool = False
    last_url: str = ""
    # The organiser's pick: an address, a name or a URL. The adapter is followed if it changes.
    picked: str = ""
    picked_adapter: str = ""
    # Public subnets that an admin has let in. Each counts only while the laptop is on it.
    allowed_networks: list[str] = field(default_factory=list)
    allowed_by_flag: list[str] = field(default_factory=list)  # This start's --allow.
    notices: list[str] = field(default_factory=list)
    starting_again: bool = False
    restore_form: str = ""  # The latest one, to know a repeat of it.

    @property
    def notice_texts(self) -> list[str]:
        return [str(notice.label) for notice in Notice if notice in self.notices]

    @classmethod
    def load(cls) -> Self:
        try:
            return cls._read()
        except OSError:
            return cls()

    @classmethod
    def update(cls, **changes: Any) -> None:
        """Store these values.

        Raises OSError, also if the file cannot be read: its other values would be lost.
        """
        with _updating:
            content = json.dumps(asdict(replace(cls._read(), **changes)), indent=2)
            with atomic_write(_path()) as file:
                file.write(content.encode())

    @classmethod
    def _read(cls) -> Self:
        try:
            return cls(**json.loads(patiently(_path().read_bytes)))
        except (FileNotFoundError, ValueError, TypeError):
            return cls()


def _path() -> Path:
    return Path(settings.DATA_DIR) / "serving.json"
