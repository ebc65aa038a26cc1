"""Chooses the downloads' files at conda-forge and PyPI, and fetches them into a cache."""

import asyncio
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs
import rattler
from rattler.package_streaming import download_to_path, extract

from club.server.trouble import Trouble
from tools.package.pins import Pins, digest_of, pins_of, requirement_of
from tools.package.targets import OLDEST_MACOS, PYTHON, Target

CACHE = platformdirs.user_cache_path("pepan-durak") / "packages"
CHANNEL = "conda-forge"
# Python asks for these, but the club uses none. readline is GPL, and Windows 10 has its own ucrt.
_UNWANTED = {
    *("ca-certificates", "ncurses", "pip", "python_abi", "readline", "tk", "tzdata", "ucrt"),
    *("vc", "vcomp14", "ld_impl_linux-64"),
}
_OLDEST_SYSTEMS = {
    "win": {"__win": "10"},
    "osx": {"__osx": OLDEST_MACOS, "__unix": "0"},
    "linux": {"__glibc": "2.28", "__linux": "4", "__unix": "0"},
}


def newest_python(target: Target) -> Pins:
    """Choose Python and the libraries that it is linked with."""
    oldest = _OLDEST_SYSTEMS[target.conda_platform.partition("-")[0]]
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in oldest.items()
    ]
    wanted = f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}"  # Not the free-threaded one.
    platforms = [target.conda_platform, "noarch"]
    solving = rattler.solve([CHANNEL], [wanted], platforms=platforms, virtual_packages=system)
    return {
        f"{each.subdir}/{each.file_name}": each.sha256.hex()
        for each in asyncio.run(solving)
        if each.name.normalized not in _UNWANTED
    }


def best_wheels(target: Target, versions: dict[str, str]) -> Pins:
    """Choose the wheel of each of these versions."""
    with tempfile.TemporaryDirectory() as folder:
        _pip_download(target, [f"{name}=={each}" for name, each in versions.items()], Path(folder))
        return {wheel.name: digest_of(wheel) for wheel in Path(folder).iterdir()}


def wheels(target: Target) -> list[Path]:
    """Fetch the pinned wheels."""
    pins = pins_of(target, ".whl")
    if missing := _not_in_cache(pins):
        lines = [f"{requirement_of(name)} --hash=sha256:{pins[name]}" for name in missing]
        _pip_download(target, lines, CACHE)
    return _checked(pins)


def conda_packages(target: Target, folder: Path) -> list[Path]:
    """Fetch the pinned packages of Python, and unpack each into a folder of its own.

    They are not installed: that writes paths into the binaries, and breaks a Mac's signatures.
    """
    pins = pins_of(target, ".conda")
    for name in _not_in_cache(pins):
        (CACHE / name).parent.mkdir(parents=True, exist_ok=True)
        url = f"{rattler.Channel(CHANNEL).base_url}{name}"
        try:
            asyncio.run(download_to_path(rattler.Client(), url, CACHE / name))
        except Exception as error:  # rattler's own have no common base.
            raise Trouble(f"{name} could not be fetched from {CHANNEL}: {error}") from None
    for package in (packages := _checked(pins)):
        extract(package, folder / package.stem)
    return [folder / package.stem for package in packages]


def _not_in_cache(pins: Pins) -> list[str]:
    return [
        name
        for name, digest in pins.items()
        if not (CACHE / name).exists() or digest_of(CACHE / name) != digest
    ]


def _checked(pins: Pins) -> list[Path]:
    if wrong := _not_in_cache(pins):
        raise Trouble(f"These do not have the hash that downloads.lock gives: {', '.join(wrong)}")
    return [CACHE / name for name in pins]


def _pip_download(target: Target, requirements: list[str], folder: Path) -> None:
    with tempfile.NamedTemporaryFile("w") as listed:
        print(*requirements, sep="\n", file=listed, flush=True)
        command = [
            *(sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
            *("--platform", target.wheel_platform, "--python-version", PYTHON),
            *("--dest", str(folder), "--requirement", listed.name),
        ]
        done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise Trouble(f"The wheels for {target.name} could not be fetched:\n{done.stderr}")
