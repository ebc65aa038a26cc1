"""`run.py wine`: a short club evening on a Windows Python, started as a double-click starts it."""

import argparse
import json
import re
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import httpx
import psutil

from club.installation import ROOT
from club.server.atomic_files import DRAFT_SUFFIX
from club.server.web.capacity import MOST_SELECTED, Capacity
from harness.client import Member, baseline_choice, play_on
from harness.crowd import Hall
from harness.nights import DEFAULTS, play
from harness.services import free_port
from harness.waiting import wait_until
from harness.workbooks import with_far_cell
from tools import windows

# A name as a Czech organiser might give it.
FOLDER = windows.DRIVE_C / "Klub U Řeky (2)"
PASSWORD = "an invented club's password"
FIRST_START_SECONDS = 600


def main(arguments: list[str]) -> int:
    argparse.ArgumentParser(prog="wine", description=__doc__).parse_args(arguments)
    windows.provide()
    shutil.rmtree(FOLDER, ignore_errors=True)
    unwanted = shutil.ignore_patterns(".*", "node_modules", "tests", "benchmarks", "__pycache__")
    shutil.copytree(ROOT, FOLDER, ignore=unwanted)
    (windows.DRIVE_C / "browser.bat").write_text("@echo The browser opens %1\n")
    try:
        _without_python()
        download = _first_evening()
        _after_damage()
        _on_a_new_laptop(download)
        _after_the_stores_python()
    finally:
        windows.end_all()
    print("The evening went well.")
    return 0


class Window:
    """The launcher's window: what it shows, and what is typed into it."""

    def __init__(self, data: str, **settings: str) -> None:
        """`data` is a folder beside the program. Blank leaves the choice to the server."""
        self.port = free_port()
        self.url, self.data, self.shown = f"http://127.0.0.1:{self.port}", FOLDER / data, ""
        where = data and f"C:\\{FOLDER.name}\\{data}"
        self.process = subprocess.Popen(
            [
                *("wine", "cmd", "/c", "Start on Windows.bat"),
                *("--host", "127.0.0.1", "--port", str(self.port)),
            ],
            cwd=FOLDER,
            env=windows.environment(PEPAN_DATA=where, BROWSER=r"C:\browser.bat", **settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for(self, pattern: str) -> re.Match[str]:
        def found() -> re.Match[str] | None:
            ended = self.process.poll() is not None and not self._reader.is_alive()
            match = re.search(pattern, self.shown)
            assert match or not (ended or re.search("Traceback|Press any key", self.shown))
            return match

        return wait_until(found, FIRST_START_SECONDS)

    def opened_page(self) -> str:
        return urlsplit(self.wait_for(r"The browser opens (\S+)\s")[1]).path

    def type(self, text: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(f"{text}\r\n".encode())

    def press_ctrl_c(self) -> None:
        # Wine's processes are no children of ours, so the server is known by its port.
        for process in psutil.process_iter(["cmdline"]):
            command = " ".join(process.info["cmdline"] or [])
            if re.match(rf"C:\\Python\\.*manage\.py .* --port {self.port}\b", command):
                process.send_signal(signal.SIGINT)
        self.wait_for("The server has stopped")
        assert self.process.wait(60) == 0
        assert "Traceback" not in self.shown, self.shown

    def member(self, name: str, form: str = "/join/") -> Member:
        member = Member(self.url, name)
        assert member.post(form, username=name, password=PASSWORD).is_redirect
        return member

    def _read(self) -> None:
        assert self.process.stdout
        while text := self.process.stdout.read(4096).decode("cp1252", "replace"):
            self.shown += text
            print(text, end="", flush=True)


def _without_python() -> None:
    window = Window("data", WINEPATH=r"C:\nowhere")
    window.wait_for("python.org")
    window.wait_for("Press any key")
    window.type("")
    assert window.process.wait(60) == 1


def _first_evening() -> bytes:
    window = Window("data")
    admin = window.member("Řehoř", window.opened_page())
    pair = [window.member("Anna"), window.member("Bert")]
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]
    pair[1].post(f"{table}sit/")
    play(pair, finished := _match_of(pair[0]))
    _play_the_computer(admin)
    _read_workbooks(admin)
    wait_until(lambda: json.loads((window.data / "serving.json").read_bytes())["keeps_screen_on"])
    _hold_a_night(admin, pair)
    wait_until(lambda: list(window.data.glob("backups/*-night.zip")))
    _fill_the_hall(window, pair, finished)
    download = admin.post("/organiser/backup/").content
    window.press_ctrl_c()
    assert list(window.data.glob("backups/*-stop.zip"))
    return download


def _play_the_computer(member: Member) -> None:
    member.post("/practice/", level="strong", seats=2)
    with member.open_match(_match_of(member)) as socket:
        while socket.until(lambda state: state["legal"] or state["turn"] is None)["legal"]:
            socket.move(baseline_choice(socket.state))


def _read_workbooks(admin: Member) -> None:
    """Upload a sound one, and one with a stray cell, for which its reader must be ended."""
    fields = {"csrfmiddlewaretoken": admin.http.cookies["csrftoken"]}
    for cell, said in (("A3", "Jürgen Groß"), ("T1000000", "too big to read")):
        files = {"file": ("members.xlsx", with_far_cell(cell, "Anna"))}
        assert said in admin.http.post("/organiser/roster/", data=fields, files=files).text


def _hold_a_night(admin: Member, pair: list[Member]) -> None:
    admin.post("/organiser/night/", **DEFAULTS | {"rounds_planned": 1})
    for member in pair:
        member.post("/nights/check-in/")
    admin.post("/organiser/night/1/start/", round=1)
    for _ in pair:
        play(pair, _match_of(pair[0]))
    wait_until(lambda: "Podium" in admin.get("/nights/1/").text)


def _fill_the_hall(window: Window, pair: list[Member], watched: int) -> None:
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]
    pair[1].post(f"{table}sit/")
    with Hall(window.port) as hall:
        for _ in range(Capacity(MOST_SELECTED).phones):
            hall.load_page()
            assert hall.socket(f"/ws/matches/{watched}/").frame
        assert hall.socket("/ws/site/").close_code == 4429
        match = _match_of(pair[0])
        assert play_on([member.open_match(match) for member in pair])["turn"] is None


def _after_damage() -> None:
    with (FOLDER / "data" / "club.sqlite3").open("r+b") as database:
        database.write(b"\xff" * 100)
    window = Window("data")
    window.wait_for("Restore the latest good backup")
    with _held_open("data/serving.json"):
        window.type("y")
        wait_until(lambda: list(window.data.glob(f"*{DRAFT_SUFFIX}")), FIRST_START_SECONDS)
        time.sleep(2)  # The server has begun to replace files, and waits for this one.
    assert window.opened_page() == "/"
    assert "Podium" in window.member("Anna", "/login/").get("/nights/1/").text
    window.press_ctrl_c()


def _on_a_new_laptop(download: bytes) -> None:
    window = Window("new laptop")
    visitor = Member(window.url)
    [path] = re.findall(r'href="(/restore/[^"]+)"', visitor.get(window.opened_page()).text)
    fields = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
    visitor.http.post(path, data=fields, files={"file": ("club.pepan", download)})
    window.wait_for("A backup was restored")
    wait_until(lambda: _answers(visitor))
    assert "Podium" in window.member("Anna", "/login/").get("/nights/1/").text
    window.press_ctrl_c()


def _after_the_stores_python() -> None:
    """Put the club where the Microsoft Store's Python would have, and start another Python."""
    [home] = (each for each in (windows.DRIVE_C / "users").iterdir() if each.name != "Public")
    shutil.rmtree(safe := home / "pepan-durak-data", ignore_errors=True)
    package = home / "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(FOLDER / "data", private := package / "LocalCache/Local/pepan-durak")
    window = Window("")
    assert window.opened_page() == "/"
    assert "Podium" in window.member("Anna", "/login/").get("/nights/1/").text
    window.press_ctrl_c()
    assert (safe / "club.sqlite3").exists() and not private.exists()


@contextmanager
def _held_open(file: str) -> Iterator[None]:
    """Keep a file open in another Windows program, as a virus scanner does."""
    code = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        ["wine", "python", "-c", code, file],
        cwd=FOLDER,
        env=windows.environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as scanner:
        assert scanner.stdout and not scanner.stdout.readline().strip()
        yield


def _match_of(member: Member) -> int:
    link = r"/matches/(\d+)/"
    return int(wait_until(lambda: re.search(link, member.get("/personal-bar/").text))[1])


def _answers(visitor: Member) -> bool:
    with suppress(httpx.TransportError):
        return visitor.get("/healthz").is_success
    return False
