"""A new Wine prefix: a Windows laptop on which nothing is installed."""

import os
import shutil
import subprocess
from pathlib import Path

from club.server.trouble import Trouble
from harness.server import clean_environment
from tools.package import registries
from tools.package.targets import WINDOWS

LINKER = "x86_64-w64-mingw32-ld"
_NEEDED = {
    "wine": "wine wine64",
    LINKER: "binutils-mingw-w64-x86-64",
    "/usr/sbin/locale-gen": "locales",
}
# Root could write to any folder, whatever its permissions.
_AS_A_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.geteuid() == 0)
WINE = [*_AS_A_USER, "wine"]


class Prefix:
    def __init__(self, folder: Path) -> None:
        if missing := [packages for name, packages in _NEEDED.items() if not shutil.which(name)]:
            raise Trouble(f"This needs: apt-get install {' '.join(missing)}")
        self._folder, self.drive = folder, folder / "drive_c"
        self._settings: dict[str, str] = {}
        self.run("winecfg", "-v", "win10").check_returncode()
        self._link_random_numbers()
        (self.drive / "browser.bat").write_text("@echo The browser opens %1\n")
        [self.home] = (each for each in (self.drive / "users").iterdir() if each.name != "Public")

    def environment(self, **settings: str) -> dict[str, str]:
        ours = ("PIP_", "WAKE", "PYTHON", "LANG", "LC_")
        inherited = {k: v for k, v in clean_environment().items() if not k.startswith(ours)}
        return inherited | {
            "WINEPREFIX": str(self._folder),
            "WINEDEBUG": "-all",
            # Or Wine offers to download the first two, and adds entries to the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LANG": "C.UTF-8",
            "BROWSER": r"C:\browser.bat",
            **self._settings,
            **settings,
        }

    def speaking(self, locale: str) -> dict[str, str]:
        """Settings that make it a Windows in that language, which Wine takes from the locale."""
        if not (compiled := self._folder / f"{locale}.UTF-8").exists():
            subprocess.run(["localedef", "-i", locale, "-f", "UTF-8", compiled], check=True)
        return {"LOCPATH": str(self._folder), "LANG": compiled.name}

    def run(self, *command: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([*WINE, *command], env=self.environment(), capture_output=True)

    def windows_path(self, path: Path) -> str:
        return "\\".join(["C:", *path.relative_to(self.drive).parts])

    def install_python(self) -> None:
        """Put a whole Python on the PATH, with the wheels that a checkout would fetch."""
        python, wheels = self.drive / "Python", self.drive / "wheels"
        for package in registries.conda_packages(WINDOWS, self._folder / "conda"):
            shutil.copytree(package, python, dirs_exist_ok=True)
        # Wine 8 can serve neither of these, and Python does without them.
        (python / "DLLs" / "_wmi.pyd").unlink()
        (python / "Lib" / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
        wheels.mkdir()
        for wheel in registries.wheels(WINDOWS):
            shutil.copy(wheel, wheels)
        self._settings = {
            "WINEPATH": self.windows_path(python),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.windows_path(wheels),
        }

    def close(self) -> None:
        """End every program in this prefix, which is ours alone."""
        for order in ("--kill", "--wait"):  # It writes the registry as it ends.
            subprocess.run(["wineserver", order], env=self.environment())

    def _link_random_numbers(self) -> None:
        """Supply the part of Windows that wheels built with Rust need, and Wine 8 lacks."""
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            exports = self._folder / "bcryptprimitives.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
            subprocess.run([LINKER, "--shared", "-e", "0", "-o", library, exports], check=True)
