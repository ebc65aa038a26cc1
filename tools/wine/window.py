"""The launcher's window under Wine: what it shows, and what is typed into it."""

import re
import signal
import subprocess
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from harness.client import Member
from harness.services import free_port
from harness.waiting import wait_until
from tools import catalogues
from tools.package.targets import WINDOWS
from tools.wine.prefix import WINE, Prefix

PASSWORD = "an invented club's password"
LONGEST_WAIT = 600
_FAILED = r"Traceback|wine: |\.\.\. $"  # In every language, `pause` ends with three dots.
# The laptop's language, with the locale that tells Wine and the code page in which a pipe gets it.
_LOCALES = {"en": ("en_US", "cp1252"), "cs": ("cs_CZ", "cp1250"), "de": ("de_AT", "cp1252")}


class Window:
    def __init__(self, prefix: Prefix, folder: Path, language: str = "en", **settings: str) -> None:
        """Double-click the launcher in the folder."""
        self.port, self.shown, self._language = free_port(), "", language
        self.url = f"http://127.0.0.1:{self.port}"
        locale, self._code_page = _LOCALES[language]
        environment = prefix.environment(**prefix.speaking(locale), **settings)
        self.opened_at = time.monotonic()
        self._process = subprocess.Popen(
            [
                *(*WINE, "cmd", "/c", WINDOWS.launcher),
                *("--host", "127.0.0.1", "--port", str(self.port)),
            ],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def wait_for(self, pattern: str) -> re.Match[str]:
        def found() -> re.Match[str] | None:
            ended = self._process.poll() is not None and not self._reader.is_alive()
            match = re.search(pattern, self.shown)
            assert match or not (ended or re.search(_FAILED, self.shown))
            return match

        return wait_until(found, LONGEST_WAIT)

    def says(self, message: str) -> None:
        """Wait for the message, in the laptop's language."""
        if self._language != "en":
            message = catalogues.stored(self._language, "django")[message].string
        self.wait_for(re.escape(message))

    def gives_up(self, reason: str) -> None:
        """Expect the reason, and that the window stays open until it has been read."""
        self.wait_for(f"(?s){reason}.*Press any key")
        self.type("")
        assert self._process.wait(60) == 1

    def opened_page(self) -> str:
        return urlsplit(self.wait_for(r"The browser opens (\S+)\s")[1]).path

    def type(self, text: str) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{text}\r\n".encode())

    def press_ctrl_c(self) -> None:
        # Wine's processes are no children of ours, so the server is known by its port.
        server = rf"C:\\.*python\.exe .*(manage\.py|club\.cli) .* --port {self.port}\b"
        for process in psutil.process_iter(["cmdline"]):
            if re.match(server, " ".join(process.info["cmdline"] or [])):
                process.send_signal(signal.SIGINT)
        self.says("The server has stopped.")
        assert self._process.wait(60) == 0
        assert not re.search(r"Traceback|run\.py", self.shown), self.shown

    def member(self, name: str, form: str = "/join/") -> Member:
        member = Member(self.url, name)
        assert member.post(form, username=name, password=PASSWORD).is_redirect
        return member

    def _read(self) -> None:
        assert self._process.stdout
        while text := self._process.stdout.read(4096).decode(self._code_page, "replace"):
            self.shown += text
            print(text, end="", flush=True)
