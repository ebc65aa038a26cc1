"""Lays out a download's folder `program`: Python, the wheels and the club, less what is unused."""

import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

from tools.package import zips
from tools.package.targets import PYTHON, Target

_SHORT = PYTHON.replace(".", "")
_STANDARD_ZIP = f"python{_SHORT}.zip"

# What is taken from the conda packages: each pattern's files go into its folder.
_FROM_CONDA_FOR_WINDOWS = {
    "python.exe": ".",
    "python3*.dll": ".",
    "Library/bin/*.dll": ".",
    "DLLs/*.pyd": "DLLs",
}
_FROM_CONDA_FOR_MAC = {
    f"bin/python{PYTHON}": "bin",
    "lib/*.dylib": "lib",
    f"lib/python{PYTHON}/lib-dynload/*.so": f"lib/python{PYTHON}/lib-dynload",
}
_UNUSED_BINARIES = (
    *("_*test*", "xx*", "_tkinter*", "_curses*", "readline*", "libpython*", "libmpdec++*"),
    *("concrt*", "msvcp*", "vcamp*", "vccorlib*", "vcruntime140_threads*"),
    "_wmi*",  # `platform` does without it, and Wine 8 cannot serve it.
)
_UNUSED_STANDARD = (
    *("test", "idlelib", "tkinter", "turtle*", "curses", "ensurepip", "venv", "pydoc_data"),
    *("site-packages", "config-*", "lib-dynload", "__pycache__"),
    "robotparser.py",  # It offers a choice of licences, and one is the GPL.
)
_UNUSED_PACKAGES = (
    # autobahn asks for it, but never imports it. It holds autocommand, which is LGPL.
    *("setuptools*", "_distutils_hack", "*.pth"),
    *("*.data", "*.dist-info/RECORD", "**/*.po", "**/*.pyi", "**/tests"),
    *("autobahn/**/test", "twisted/**/test", "constantly/test", "hyperlink/test"),
    *("autobahn/xbr", "django/contrib/gis", "twisted/conch", "twisted/mail", "twisted/words"),
    "packaging/licenses",  # A list of licences' names.
)
_LANGUAGES = ("en", "cs", "de")
# The club's own is for tracebacks, and the MPL asks for tqdm's.
_KEEP_SOURCE = ("club", "game", "lobby", "tqdm")


def add_python(program: Path, target: Target, conda_packages: list[Path]) -> None:
    """Copy the binaries as they are, and the standard library's source into `standard`."""
    wanted = _FROM_CONDA_FOR_WINDOWS if target.is_windows else _FROM_CONDA_FOR_MAC
    for package in conda_packages:
        for pattern, folder in wanted.items():
            (program / folder).mkdir(parents=True, exist_ok=True)
            for file in package.glob(pattern):
                if not any(map(file.match, _UNUSED_BINARIES)):
                    shutil.copy(file, program / folder, follow_symlinks=False)
        library = package / ("Lib" if target.is_windows else f"lib/python{PYTHON}")
        if library.exists():
            unused = shutil.ignore_patterns(*_UNUSED_STANDARD)
            shutil.copytree(library, program / "standard", ignore=unused)
    _fix_search_path(program, target)


def add_wheels(program: Path, wheels: list[Path]) -> None:
    packages = program / "packages"
    for wheel in wheels:
        with ZipFile(wheel) as file:
            file.extractall(packages)
    for pattern in _UNUSED_PACKAGES:
        for path in list(packages.glob(pattern)):
            _remove(path)
    for path in list(packages.glob("django/**/locale/*")):
        if path.is_dir() and path.name not in _LANGUAGES:
            _remove(path)


def compile_all(program: Path, compiler: Path) -> None:
    """Add bytecode, which a folder that cannot be written would lack at every start.

    Most source goes, and the standard library becomes one file: Windows unpacks each file slowly.
    """
    standard, packages = program / "standard", program / "packages"
    kept = [packages / name for name in _KEEP_SOURCE]
    others = sorted(path for path in packages.iterdir() if path not in kept)
    # Not by a file's time, which unpacking changes.
    command = [compiler, "-m", "compileall", "-q", "--invalidation-mode=checked-hash"]
    for options in (kept, ["-b", standard, *others]):
        subprocess.run([*command, "-s", program, *options], env={"PYTHONHASHSEED": "0"}, check=True)
    for source in list(program.rglob("*.py")):
        if source.with_suffix(".pyc").exists():
            source.unlink()
    zips.pack(standard, program / _STANDARD_ZIP, compressed=False)
    shutil.rmtree(standard)


def _fix_search_path(program: Path, target: Target) -> None:
    """With this file, neither PYTHONPATH nor another Python's packages reach it or its children."""
    if target.is_windows:
        name, lines = f"python{_SHORT}._pth", [_STANDARD_ZIP, "DLLs", "packages"]
    else:
        name = f"{target.python}._pth"
        lines = [f"../{_STANDARD_ZIP}", f"../lib/python{PYTHON}/lib-dynload", "../packages"]
    (program / name).write_text("".join(f"{line}\n" for line in lines))


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
