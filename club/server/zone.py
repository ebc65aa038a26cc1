"""The laptop's time zone."""

from pathlib import Path
from zoneinfo import ZoneInfo

import tzlocal

_SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def laptop_zone() -> str:
    """The zone's name. Ask while the settings load: Django then sets TZ, which tzlocal reads."""
    try:
        name = ZoneInfo(tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"
    # Django refuses to start with a zone that the system's own list lacks.
    return "UTC" if _SYSTEM_ZONES.exists() and not (_SYSTEM_ZONES / name).exists() else name
