"""downloads.lock: every file that goes into a download, with its SHA-256."""

import hashlib
import json
from pathlib import Path

from club.installation import ROOT
from tools.package.targets import Target

LOCK = ROOT / "downloads.lock"

# By a wheel's name, or by a conda package's path in the channel conda-forge.
Pins = dict[str, str]


def pins_of(target: Target, suffix: str) -> Pins:
    pins: Pins = json.loads(LOCK.read_bytes())[target.name]
    return {name: digest for name, digest in pins.items() if name.endswith(suffix)}


def store(pins: dict[Target, Pins]) -> None:
    by_name = {target.name: dict(sorted(each.items())) for target, each in pins.items()}
    LOCK.write_text(json.dumps(by_name, indent=2) + "\n", "utf-8")


def faults(target: Target) -> list[str]:
    """Name the wheels whose versions are not those that the tests run on."""
    locked = (ROOT / "requirements.lock").read_text("utf-8").split()
    return [
        f"{wheel} is not in requirements.lock: run python3 run.py lock."
        for wheel in pins_of(target, ".whl")
        if requirement_of(wheel) not in locked
    ]


def requirement_of(wheel: str) -> str:
    """The wheel's name and version, as requirements.lock writes them."""
    name, version, *_ = wheel.split("-")
    return f"{name.lower().replace('_', '-')}=={version}"


def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
