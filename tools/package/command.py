"""`run.py package FOLDER`: builds the downloads, and checks each before it is put there."""

import argparse
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from club.installation import ROOT
from club.server.trouble import Trouble
from tools.package import (
    assembly,
    guide,
    licences,
    mac_binaries,
    pins,
    registries,
    windows_binaries,
    zips,
)
from tools.package.targets import BUILDER, TARGETS, Target

MOST_BYTES = 50_000_000
# Windows allows a path 260 characters, and the rest is for the folder that the organiser chooses.
LONGEST_NAME = 130


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="package", description="Build the three downloads.")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="where the zips go")
    for download in build(TARGETS, parser.parse_args(arguments).folder):
        print(f"{pins.digest_of(download)}  {download}  {download.stat().st_size / 1e6:.1f} MB")
    return 0


def build(targets: Sequence[Target], folder: Path) -> list[Path]:
    """Build a zip for each target. Unless all pass their checks, none is put in the folder."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise Trouble("The downloads are built on Linux, on an x86-64 processor.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as temporary:
            work = Path(temporary)
            compiler, club = _compiler(work / BUILDER.name), _own_wheel(work)
            built = [_build_one(each, compiler, club, work / each.name) for each in targets]
            return [Path(shutil.copy(each, folder)) for each in built]
    except OSError as error:
        raise Trouble(f"The downloads could not be built: {error}") from None


def faults_of(download: Path, target: Target, folder: Path) -> Iterator[str]:
    """Unpack the zip into the folder, and check what its user would get."""
    if (size := download.stat().st_size) >= MOST_BYTES:
        yield f"It has {size:,} bytes, and must stay under {MOST_BYTES:,}."
    zips.unpack(download, folder)
    for path in folder.rglob("*"):
        if len(name := str(path.relative_to(folder))) > LONGEST_NAME:
            yield f"{name} is too long a name."
    if target.is_windows:
        yield from windows_binaries.faults(folder)
    else:
        yield from mac_binaries.faults(folder, target)


def _build_one(target: Target, compiler: Path, club: Path, work: Path) -> Path:
    print(f"Building {target.zip_name}", file=sys.stderr, flush=True)
    _require_none(pins.faults(target), target)
    program = work / "content" / "program"
    conda_packages = registries.conda_packages(target, work / "conda")
    assembly.add_python(program, target, conda_packages)
    assembly.add_wheels(program, [*registries.wheels(target), club])
    _require_none([*licences.add(program, conda_packages), *licences.gpl_faults(program)], target)
    assembly.compile_all(program, compiler)
    shutil.copyfile(ROOT / target.launcher, launcher := program.parent / target.launcher)
    launcher.chmod(0o755)
    (program.parent / guide.NAME).write_text(guide.render(target), "utf-8")
    zips.pack(program.parent, download := work / target.zip_name)
    _require_none(faults_of(download, target, work / "unpacked"), target)
    return download


def _require_none(faults: Iterable[str], target: Target) -> None:
    if found := list(faults):
        raise Trouble("\n  ".join([f"{target.zip_name} fails its checks:", *found]))


def _compiler(folder: Path) -> Path:
    for package in registries.conda_packages(BUILDER, folder / "conda"):
        shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True)
    return folder / BUILDER.python


def _own_wheel(folder: Path) -> Path:
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    if (done := subprocess.run(command, cwd=ROOT, capture_output=True, text=True)).returncode:
        raise Trouble(f"The club's own wheel could not be built:\n{done.stderr}")
    [wheel] = folder.glob("*.whl")
    return wheel
