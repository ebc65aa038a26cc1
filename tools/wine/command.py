"""`run.py wine`: a short club evening from the Windows download, started as a double-click does."""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

import httpx

from club.installation import ROOT
from club.server.atomic_files import DRAFT_SUFFIX
from harness.client import Member
from harness.waiting import wait_until
from tools.package.command import build
from tools.package.targets import WINDOWS
from tools.wine.evening import has_the_evening, play_evening
from tools.wine.prefix import WINE, Prefix
from tools.wine.window import LONGEST_WAIT, Window

FOLDER_NAME = "Klub U Řeky (2)"  # As a Czech organiser might give it.


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="wine", description=__doc__)
    parser.add_argument("zip", nargs="?", type=Path, metavar="ZIP", help="default: build it now")
    download = parser.parse_args(arguments).zip
    with tempfile.TemporaryDirectory() as work, closing(Prefix(Path(work))) as prefix:
        laptop = Laptop(prefix, download or build([WINDOWS], Path(work))[0])
        laptop.start_in_wrong_ways()
        laptop.unpack_where_nothing_can_be_written()
        seconds, load = laptop.first_evening()
        laptop.after_damage()
        laptop.restore_in_a_new_club()
        laptop.after_the_stores_python()
        laptop.move_to_a_checkout()
    print(
        f"The evening went well. From the double-click to the first page took {seconds:.1f} s, "
        f"at a load of {load:.1f} on {os.cpu_count()} cores."
    )
    return 0


class Laptop:
    """What happens to one club on one laptop. Each step goes on from the one before."""

    def __init__(self, prefix: Prefix, download: Path) -> None:
        self._prefix, self._download = prefix, download
        self._folder, self._checkout = prefix.drive / FOLDER_NAME, prefix.drive / "Zdrojový kód"
        self._data = prefix.home / "AppData/Local/pepan-durak"
        self._backup = b""
        unwanted = shutil.ignore_patterns(".*", "node_modules", "tests", "__pycache__", "*.zip")
        shutil.copytree(ROOT, self._checkout, ignore=unwanted)

    def start_in_wrong_ways(self) -> None:
        # Explorer unpacks only the file that was double-clicked, into such a folder.
        temporary = self._prefix.home / "Temp" / f"Temp1_{self._download.name}"
        with ZipFile(self._download) as download:
            download.extract(WINDOWS.launcher, temporary)
        Window(self._prefix, temporary).gives_up("Extract All.*Extrahovat.*Alle extrahieren")
        (temporary / "program").mkdir()  # As if a virus scanner had taken its Python.
        Window(self._prefix, temporary).gives_up("The guide in its folder")
        # This also shows that the laptop has no Python.
        Window(self._prefix, self._checkout).gives_up("python.org")

    def unpack_where_nothing_can_be_written(self) -> None:
        shutil.unpack_archive(self._download, self._folder)
        subprocess.run(["chmod", "-R", "a-w", self._folder], check=True)
        for folder, works in ((self._folder / "program", False), (self._prefix.home, True)):
            self._prefix.run("cmd", "/c", "mkdir", self._prefix.windows_path(folder / "tried"))
            assert (folder / "tried").exists() == works

    def first_evening(self) -> tuple[float, float]:
        """Gives the seconds until the first page, and the machine's load at that time."""
        # What another program's Python may have left in the environment.
        window = Window(self._prefix, self._folder, PYTHONHOME=r"C:\old", PYTHONPATH=r"C:\old")
        page = window.opened_page()
        assert "Become the admin" in Member(window.url).get(page).text
        seconds, load = time.monotonic() - window.opened_at, os.getloadavg()[0]
        self._backup = play_evening(window, self._data)
        window.press_ctrl_c()
        assert list(self._data.glob("backups/*-stop.zip"))
        # A computer player whose process fails plays on all the same, and only this shows it.
        log = (self._data / "logs" / "server.log").read_text("utf-8")
        assert not re.search("WARNING|ERROR|CRITICAL", log), log
        return seconds, load

    def after_damage(self) -> None:
        with (self._data / "club.sqlite3").open("r+b") as database:
            database.write(b"\xff" * 100)
        window = Window(self._prefix, self._folder, "de")
        window.says("Type y for yes or n for no, and press Enter.")
        with self._held_open(self._data / "serving.json"):
            window.type("j")
            wait_until(lambda: list(self._data.glob(f"*{DRAFT_SUFFIX}")), LONGEST_WAIT)
            time.sleep(2)  # The server has begun to replace files, and waits for this one.
        _carries_on(window)

    def restore_in_a_new_club(self) -> None:
        window = Window(self._prefix, self._folder, "cs", PEPAN_DATA=r"C:\Nový klub")
        visitor = Member(window.url)
        [path] = re.findall(r'href="(/restore/[^"]+)"', visitor.get(window.opened_page()).text)
        fields = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
        visitor.http.post(path, data=fields, files={"file": ("club.pepan", self._backup)})
        window.says("Restoring a backup.")
        wait_until(lambda: _answers(visitor), LONGEST_WAIT)
        assert has_the_evening(window)
        window.press_ctrl_c()

    def after_the_stores_python(self) -> None:
        """Put the club where a checkout under the Microsoft Store's Python would have left it."""
        package = self._data.parent / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
        (private := package / "LocalCache/Local/pepan-durak").parent.mkdir(parents=True)
        self._data.rename(private)
        _carries_on(Window(self._prefix, self._folder))
        assert (self._prefix.home / "pepan-durak-data/club.sqlite3").exists()
        assert not private.exists()

    def move_to_a_checkout(self) -> None:
        """Do as on a laptop that refuses the download: install Python, and use the source."""
        self._prefix.install_python()
        _carries_on(Window(self._prefix, self._checkout, "cs"))

    @contextmanager
    def _held_open(self, file: Path) -> Iterator[None]:
        """Keep a file open in another Windows program, as a virus scanner does."""
        code = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
        python = self._folder / "program" / WINDOWS.python
        with subprocess.Popen(
            [*WINE, python, "-c", code, self._prefix.windows_path(file)],
            env=self._prefix.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as scanner:
            assert scanner.stdout and not scanner.stdout.readline().strip()
            yield


def _carries_on(window: Window) -> None:
    assert window.opened_page() == "/"
    assert has_the_evening(window)
    window.press_ctrl_c()


def _answers(visitor: Member) -> bool:
    with suppress(httpx.TransportError):
        return visitor.get("/healthz").is_success
    return False
