"""How the server is doing, for the organiser's page."""

import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from club import __version__
from club.nights.models import Night
from club.server import battery, store_python
from club.server.addresses import join_url, network_kept_out, why_unreachable
from club.server.logged import Logged
from club.server.state import ServerState
from club.server.web.admission import admission
from club.server.web.capacity import capacity
from club.site.models import LoggedAction
from game.runtime import wall_time
from game.runtime.bus import bus
from game.runtime.presence import presence

LOW_DISK_BYTES = 200 * 1024 * 1024
OLD_BACKUP = timedelta(days=2)
# A club that meets weekly starts with an old backup, and the daily one follows within this time.
FIRST_BACKUP_WITHIN = timedelta(minutes=5)


@dataclass(frozen=True)
class ServerHealth:
    version: str
    address: str
    database: str  # "SQLite" or "PostgreSQL".
    layer: str  # "redis" or "memory".
    online: int
    started_at: datetime | None
    last_backup: datetime | None
    data_folder: Path
    free_bytes: int
    network_kept_out: str  # The public subnet of `address`, until an admin lets it in.
    problems: list[str]  # Translated sentences.

    @property
    def is_well(self) -> bool:
        return not (self.problems or self.network_kept_out)


def server_health() -> ServerHealth:
    state = ServerState.load()
    free_bytes, last_backup = _free_bytes(), _last_backup()
    now, started_at = timezone.now(), _moment(state.started_at)
    problems = []
    if unreachable := why_unreachable(state):
        problems.append(unreachable)
    if layer_name() == "redis" and not bus.layer_works:
        problems.append(_("Lists may lag behind just now. Play goes on."))
    if admission.is_full:
        message = _("This laptop serves at most %(phones)d phones, so newcomers are turned away.")
        problems.append(message % {"phones": capacity().phones})
    if free_bytes < LOW_DISK_BYTES:
        problems.append(_("The disk is nearly full. Free some space, or moves will be refused."))
    just_started = started_at and now - started_at < FIRST_BACKUP_WITHIN
    if last_backup and now - last_backup > OLD_BACKUP and not just_started:
        problems.append(_("The last backup is more than two days old."))
    if not state.keeps_awake:
        problems.append(_("The server cannot keep the laptop awake. Switch off sleep yourself."))
    elif not state.keeps_screen_on:
        problems.append(_("The server cannot keep the screen on, so a projector may go dark."))
    if (percent := battery.percent_left()) is not None:
        message = _("The laptop is on battery (%(percent)d%%), and may go to sleep. Plug it in.")
        problems.append(message % {"percent": percent})
    if store_python.is_at_risk(settings.DATA_DIR):
        problems.append(
            _(
                "The club lies in a folder that is deleted if Python is uninstalled. "
                "Download a backup. The next start tries again to move it."
            )
        )
    return ServerHealth(
        version=__version__,
        address=join_url(state),
        database=connection.display_name,
        layer=layer_name(),
        online=len(presence.online),
        started_at=started_at,
        last_backup=last_backup,
        data_folder=settings.DATA_DIR,
        free_bytes=free_bytes,
        network_kept_out=network_kept_out(state),
        problems=problems,
    )


def backup_is_due() -> bool:
    """Whether a night has ended since the last download. Backups here go with the laptop."""
    latest = Night.objects.filter(from_totals=False).order_by("pk").last()
    # A night that ended in the future would ask until then, whatever is downloaded.
    if not latest or not latest.ended_at or wall_time.is_ahead(latest.ended_at.timestamp()):
        return False
    downloads = LoggedAction.objects.filter(message=Logged.BACKUP_DOWNLOADED.name)
    return not downloads.filter(at__gte=latest.ended_at).exists()


def layer_name() -> str:
    return "memory" if "InMemory" in settings.CHANNEL_LAYERS["default"]["BACKEND"] else "redis"


def _last_backup() -> datetime | None:
    times = (backup.stat().st_mtime for backup in Path(settings.BACKUP_DIR).glob("*.zip"))
    return _moment(max(times, default=None))


def _free_bytes() -> int:
    try:
        return shutil.disk_usage(settings.DATA_DIR).free
    except OSError:  # The data folder has just gone, which `serve` is about to mend.
        return 0


def _moment(timestamp: float | None) -> datetime | None:
    return None if timestamp is None else datetime.fromtimestamp(timestamp, UTC)
