"""A Windows Python under Wine, with the wheels for a first start. It is kept between runs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from club.installation import ROOT
from club.server.trouble import Trouble
from harness.server import clean_environment

HOME = platformdirs.user_cache_path("pepan-durak") / "wine"
DRIVE_C = HOME / "prefix" / "drive_c"
PYTHON = "3.12"
LINKER = "x86_64-w64-mingw32-ld"
_NEEDED = {
    "wine": "apt-get install wine wine64",
    LINKER: "apt-get install binutils-mingw-w64-x86-64",
    "micromamba": "see mamba.readthedocs.io",
}


def environment(**settings: str) -> dict[str, str]:
    inherited = {k: v for k, v in clean_environment().items() if not k.startswith(("PIP_", "WAKE"))}
    return inherited | {
        "WINEPREFIX": str(DRIVE_C.parent),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine offers to download them.
        "WINEPATH": r"C:\Python",
        "LANG": "C.UTF-8",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": r"C:\wheels",
        **settings,
    }


def provide() -> None:
    if missing := [f"{name} ({way})" for name, way in _NEEDED.items() if not shutil.which(name)]:
        raise Trouble(f"This needs {', '.join(missing)}.")
    if not (HOME / "ready").exists():
        shutil.rmtree(HOME, ignore_errors=True)
        HOME.mkdir(parents=True)
        _run("wine", "winecfg", "-v", "win10")
        _install_python()
        _link_random_numbers()
        (HOME / "ready").touch()
    subprocess.run(
        [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"),
            *("--platform=win_amd64", f"--python-version={PYTHON}", "--dest", DRIVE_C / "wheels"),
            # pip reads markers as Linux would, and so misses colorama.
            *("-r", ROOT / "requirements.txt", "-c", ROOT / "requirements.lock", "colorama"),
        ],
        check=True,
    )


def end_all() -> None:
    """Every program in this prefix, which is ours alone."""
    subprocess.run(["wine", "wineboot", "--kill"], env=environment(), capture_output=True)


def _install_python() -> None:
    target = DRIVE_C / "Python"
    _run(
        *("micromamba", "create", "--yes", "--prefix", target, "--platform=win-64"),
        *("--channel=conda-forge", f"python={PYTHON}"),
    )
    (target / "DLLs" / "_wmi.pyd").unlink()  # Wine 8 cannot serve it.


def _link_random_numbers() -> None:
    """Wheels built with Rust need this library, which Wine 8 lacks."""
    library = DRIVE_C / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        exports = HOME / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        _run(LINKER, "--shared", "-e", "0", "-o", library, exports)


def _run(*command: str | Path) -> None:
    env = os.environ | environment()
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
