"""The laptop's battery."""

import psutil

LOW_PERCENT = 20


def percent_left() -> int | None:
    """The charge while the laptop runs on battery. None when it is plugged in, or cannot tell."""
    try:
        battery = psutil.sensors_battery()
    except (OSError, RuntimeError, ValueError):
        return None
    return round(battery.percent) if battery and battery.power_plugged is False else None


def is_in_use(**kwargs: object) -> bool:
    return percent_left() is not None
