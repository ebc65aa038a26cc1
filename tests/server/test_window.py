"""The server as an organiser starts it: by a double-click, with a window and no commands."""

import os
import pty
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from importlib.metadata import metadata
from types import SimpleNamespace

import pytest

from club import __version__
from club.installation import PYTHONS
from club.server import language
from harness.client import play_on
from harness.server import ROOT, ClubServer
from harness.waiting import PATIENCE, wait_until
from tests.server.clubs import carries_on, play_an_evening, succeeds
from tools import catalogues
from tools.package.targets import INTEL_MAC

SQLITE = {"PEPAN_DATABASE_URL": ""}
MAC, WINDOWS = ROOT / "Start on Mac.command", ROOT / "Start on Windows.bat"


class Window:
    def __init__(self, keyboard, shown):
        self._keyboard, self._shown = keyboard, shown

    def wait_for(self, pattern):
        return wait_until(lambda: re.search(pattern, self._shown.read_text()))

    def type(self, line):
        os.write(self._keyboard, f"{line}\n".encode())


@contextmanager
def window_of(club, language="en"):
    """`serve --open` with a terminal for its keyboard, and `echo` for its browser."""
    keyboard, terminal = pty.openpty()
    club.env |= {"BROWSER": "echo Browser %s", "LANGUAGE": language}
    command = ["serve", "--open", "--host", "127.0.0.1", "--port", str(club.port)]
    shown = club.data.parent / "window.txt"
    with shown.open("wb") as output, os.fdopen(terminal, "rb") as keys:
        process = club.launch(command, output, output, keys)
    try:
        yield Window(keyboard, shown)
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
    os.close(keyboard)
    assert not re.search(r"Traceback|run\.py| --port", shown.read_text())
    assert "Traceback" not in (club.data / "logs" / "server.log").read_text()


@pytest.mark.server
def test_the_browser_opens_at_the_first_admins_page_and_the_window_lets_an_admin_back_in(tmp_path):
    club = ClubServer(tmp_path, env=SQLITE).copy_empty_club()
    with window_of(club) as window:
        admin, page = club.visitor(), window.wait_for(r"Browser (\S+/first-admin/\S+)")[1]
        assert admin.post(page, username="Šárka", password="a long enough password").is_redirect
        assert f"<dd>{__version__}</dd>" in admin.get("/organiser/technical/").text
        assert club.visitor().post("/join/", username="Bert", password="acorn ace").is_redirect
        window.type("Bert")
        window.wait_for("The admins are: Šárka")
        window.type("šárka")
        link = window.wait_for(r"Browser (\S+/code/\S+)")[1]
        assert club.visitor().post(link, password="another long password").is_redirect

        second_click = club.command("serve", "--open")
        assert f"Browser {club.url}/\n" in second_click.stdout
        assert "already running" in second_click.stderr


@pytest.mark.server
def test_the_window_offers_the_latest_backup_of_a_damaged_or_newer_club_and_another_port(tmp_path):
    with ClubServer(tmp_path, env=SQLITE) as club:
        evening = play_an_evening(club)
    with (club.data / "club.sqlite3").open("r+b") as database:
        database.write(b"\xff" * 100)
    with socket.create_server(("127.0.0.1", club.port)), window_of(club) as window:
        window.wait_for(f"Another program has port {club.port}")
        window.type("n")
        window.wait_for("is already in use")
    with window_of(club) as window:
        window.wait_for("is damaged.\nRestore the latest good backup")
        window.type("y")
        window.wait_for("Browser ")
        assert carries_on(club, evening)
    with closing(sqlite3.connect(club.data / "club.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'game', 'later', '2030-01-01')"
        )
    with window_of(club) as window:
        window.wait_for("newer Pepan Durak.*\nOr go back to the backup")
        window.type("y")
        window.wait_for("Browser ")
        assert evening.admin.get("/organiser/").is_success


@pytest.mark.server
def test_a_damaged_club_with_no_backup_can_be_put_aside(tmp_path):
    club = ClubServer(tmp_path, env=SQLITE)
    club.data.mkdir()
    (club.data / "club.sqlite3").write_bytes(content := b"not a database " * 99)
    with window_of(club, "cs") as window:
        window.wait_for("je poškozená")
        window.type("a")
        window.wait_for("Pepan Durak běží")
        window.wait_for("Browser .*first-admin")
    assert [each.read_bytes() for each in club.data.glob("backups/*")] == [content]


@pytest.mark.parametrize(
    ("platform", "setting", "spoken"),
    [
        ("linux", "cs_CZ.UTF-8", "cs"),
        ("linux", "de_AT@euro", "de"),
        ("linux", "C.UTF-8", "en"),
        ("linux", "csb_PL", "en"),
        ("darwin", '(\n    "sk-SK",\n    "cs-SK",\n    en\n)', "cs"),
        ("darwin", '(\n    "en-DE",\n    "de-DE"\n)', "en"),
        ("darwin", "", "en"),
    ],
)
def test_the_window_speaks_the_first_of_the_laptops_languages_that_it_knows(
    monkeypatch, platform, setting, spoken
):
    with monkeypatch.context() as patch:
        patch.setattr(language, "_spoken", "unknown")
        patch.setattr(sys, "platform", platform)
        patch.setattr(os, "environ", {"LANG": setting} if platform == "linux" else {})
        patch.setattr(subprocess, "run", lambda *_, **options: SimpleNamespace(stdout=setting))
        language.follow_laptop()
        assert language.spoken() == spoken


def test_a_page_or_the_window_names_a_flag_only_to_someone_who_gave_it():
    messages = (str(message.id) for message in catalogues.stored("cs", "django"))
    assert {each for each in messages if re.search(r"run\.py|\bpip\b|--\w|PEPAN_", each)} == {
        "Phones cannot reach the server at %(address)s. Start it again without --host.",
        "A proxy that is named with --proxy must send X-Forwarded-For.",
    }


@pytest.mark.server
def test_a_window_that_takes_no_more_text_holds_up_no_table(tmp_path):
    club = ClubServer(tmp_path).copy_empty_club()
    stuck, window = os.pipe()
    os.set_blocking(window, False)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(window, bytes(4096))
    os.set_blocking(window, True)
    command = [*club.program, "serve", "--host", "127.0.0.1", "--port", str(club.port)]
    with subprocess.Popen(command, env=club.env, stdout=window, stderr=window) as club.process:
        try:
            wait_until(club.answers)
            members = [club.member("Anna"), club.member("Bert")]
            # Django logs an error for each such request.
            assert members[0].get("/history/?" + "a=1&" * 1001).status_code == 400
            match = club.start_match(members)
            assert play_on([member.open_match(match) for member in members])["turn"] is None
            club.process.send_signal(signal.SIGINT)
            assert club.process.wait(PATIENCE) == 0
        finally:
            club.kill()
            club.end_backstage()
            os.close(stuck)
            os.close(window)


@pytest.mark.server
@pytest.mark.parametrize("is_download", [False, True])
def test_the_macs_launcher_finds_python_and_waits_after_an_error(tmp_path, is_download):
    launcher = tmp_path / "Pepan Durak (2)" / MAC.name
    launcher.parent.mkdir()
    launcher.write_bytes(MAC.read_bytes())
    (launcher.parent / "run.py").write_text("import sys; print(sys.argv[1:]); sys.exit(1)")
    (tmp_path / f"python{PYTHONS[-1]}").symlink_to(sys.executable)
    if is_download:
        (python := launcher.parent / "program" / INTEL_MAC.python).parent.mkdir(parents=True)
        python.write_text('#!/bin/sh\n[ "$1" = -c ] || ! echo "$@"')
        python.chmod(0o755)
    done = subprocess.run(
        ["/bin/sh", launcher],
        env={"PATH": str(tmp_path)},
        input="\n",
        capture_output=True,
        text=True,
    )
    started = "-m club.cli serve --open" if is_download else "['serve', '--open']"
    assert done.stdout.startswith(f"{started}\n\n\nEnter: close this window")
    assert done.returncode == 1 and os.access(MAC, os.X_OK)


def test_both_launchers_prefer_the_newest_python_that_django_and_twisted_list():
    def is_listed(python):
        classifier = f"Programming Language :: Python :: {python}"
        return all(
            classifier in metadata(each).get_all("Classifier") for each in ("django", "twisted")
        )

    order = sorted(PYTHONS, key=lambda python: (is_listed(python), python), reverse=True)
    for launcher in (MAC, WINDOWS):
        assert " ".join(order) in launcher.read_text("utf-8")
    assert WINDOWS.read_bytes().isascii()
    assert WINDOWS.read_bytes().count(b"\r\n") == WINDOWS.read_bytes().count(b"\n")


@pytest.mark.server
def test_the_version_needs_no_data_folder(tmp_path):
    club = ClubServer(tmp_path)
    assert succeeds(club, "--version") == f"Pepan Durak {__version__}\n"
    assert not club.data.exists()
