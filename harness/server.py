"""The real `serve` command on a loopback port, with a data folder of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, Self, TypeVar

import httpx
import psutil

from club.server.services import private_redis_socket
from harness import clock
from harness.client import Member
from harness.forked import Forked
from harness.services import free_port, is_listening, new_database
from harness.waiting import PATIENCE, wait_until

ROOT = Path(__file__).resolve().parents[1]
# The host name under which browsers open the server.
HOST = "club.test"
DATABASE = "PEPAN_DATABASE_URL"

_ADD_SIGNED_IN_PLAYERS = """
    from django.conf import settings
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction
    from django.utils import timezone

    result = []
    with transaction.atomic():
        for name in names:
            player = Player.objects.create_user(name, **fields | {"last_login": timezone.now()})
            session = SessionStore()
            session[auth.SESSION_KEY] = str(player.pk)
            session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.create()
            result.append((player.pk, session.session_key))
"""

T = TypeVar("T")
Process = subprocess.Popen[bytes] | Forked


def clean_environment(**settings: str) -> dict[str, str]:
    """This process's environment without anything that could lead to a real club."""
    # Without cached bytecode, each of the many processes would compile the whole project.
    dropped = ("PEPAN_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
    # A test server has no business with the desktop's power settings. And reviews that
    # nobody asked for would take processor time, and change the club behind a test's back.
    return inherited | {"WAKEPY_FORCE_FAILURE": "1", "PEPAN_IDLE_REVIEWS": "0"} | settings


@cache
def _migrated_sqlite() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        _migrate(PEPAN_DATA=folder)
        return Path(folder, "club.sqlite3").read_bytes()


@cache
def _migrated_postgres(server_url: str) -> str:
    url = new_database(server_url)
    with tempfile.TemporaryDirectory() as folder:
        _migrate(PEPAN_DATA=folder, PEPAN_DATABASE_URL=url)
    return url


def _migrate(**settings: str) -> None:
    command = [sys.executable, str(ROOT / "manage.py"), "migrate", "--verbosity=0"]
    subprocess.run(command, env=clean_environment(**settings), check=True)


class ClubServer:
    """A server. With PEPAN_TEST_POSTGRES it gets a new database there, unless `env` names one."""

    # The test suite sets these, to save each server seconds of migrating and importing.
    starts_migrated = starts_forked = False
    # Whose models `run` uses. They must fit the database.
    checkout, backstage_module = ROOT, "harness.backstage"

    def __init__(
        self,
        folder: Path,
        arguments: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        own_clock: bool = False,
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = [sys.executable, str(ROOT / "manage.py")]
        self.arguments = list(arguments)
        self.env = clean_environment(PEPAN_DATA=str(self.data), PYTHONUNBUFFERED="1") | {
            **(env or {})
        }
        if (postgres := os.environ.get("PEPAN_TEST_POSTGRES")) and DATABASE not in self.env:
            template = _migrated_postgres(postgres) if self.starts_migrated else None
            self.env[DATABASE] = new_database(postgres, template)
        self.clock = clock.Clock(folder / "clock") if own_clock else None
        if self.clock:
            self.program = [sys.executable, "-m", clock.__name__]
            self.env |= {clock.VARIABLE: str(self.clock.file), "PYTHONPATH": str(ROOT)}
        self._output = folder / "output.txt"
        self._backstage: tuple[Process, IO[str], IO[str]] | None = None
        self._descendants: list[psutil.Process] = []

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> Self:
        """Start, or start again on the same port and data, and wait until it answers."""
        address = ["--host", "127.0.0.1", "--port", str(self.port), "--name", HOST]
        self.copy_empty_club()
        if not private_redis_socket(self.data).exists():
            self.end_backstage()  # If one runs, it found no Redis to send its news through.
        with self._output.open("ab") as output:
            self.process = self.launch(["serve", *address, *self.arguments], output, output)
        wait_until(self.answers)
        return self

    def copy_empty_club(self) -> Self:
        """Give a new data folder a database that is migrated already, if tests may."""
        if self.starts_migrated and not self.env.get(DATABASE) and not self.data.exists():
            self.data.mkdir()
            (self.data / "club.sqlite3").write_bytes(_migrated_sqlite())
        return self

    def kill(self) -> None:
        """`kill -9` the server alone, leaving whatever it started."""
        self._note_descendants()
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        """Stop it in good order, then end anything that it or a killed one left behind."""
        self._note_descendants()
        self.end_backstage()
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)  # A job in the background ignores SIGINT.
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(PATIENCE / 4)
            self.kill()
        for process in self._descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()

    def output(self) -> str:
        """All that it has printed and logged."""
        files = [self._output, *sorted(self.data.glob("logs/*"))]
        return "".join(file.read_text("utf-8", errors="replace") for file in files)

    def cpu_seconds(self) -> float:
        """The processor time so far of the server and of its running children."""
        root = psutil.Process(self.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (root, *root.children(recursive=True)))

    def command(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        """Run another command on the same data folder."""
        out, errors = (self._output.with_name(name) for name in ("command.out", "command.err"))
        with out.open("wb") as stdout, errors.open("wb") as stderr:
            process = self.launch(arguments, stdout, stderr)
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        said = (each.read_text("utf-8") for each in (out, errors))
        return subprocess.CompletedProcess(arguments, status, *said)

    def run(self, code: str, **values: Any) -> Any:
        """Run Python on the club's database, with `values` defined. Returns its `result`."""
        self._backstage = self._backstage or self._open_backstage()
        _, questions, answers = self._backstage
        print(json.dumps([textwrap.dedent(code), values]), file=questions, flush=True)
        answer = json.loads(answers.readline())
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer["result"]

    def wait_until(self, condition: Callable[[], T | None]) -> T:
        """Wait for the condition. A clock of its own runs while that is false, and only then."""

        def look() -> T | None:
            if not (result := condition()) and self.clock:
                self.clock.let_pass(2)
            return result

        return wait_until(look)

    @contextmanager
    def hurrying(self) -> Iterator[None]:
        """Let time pass quickly during a block that cannot come too late for anything."""
        done = threading.Event()
        thread = threading.Thread(target=self.wait_until, args=[done.is_set])
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()

    def visitor(self) -> Member:
        return Member(self.url)

    def member(self, name: str, **fields: Any) -> Member:
        """A new, signed-in player, made without the joining form."""
        return self.members([name], **fields)[0]

    def members(self, names: Sequence[str], **fields: Any) -> list[Member]:
        made = self.run(_ADD_SIGNED_IN_PLAYERS, names=names, fields=fields)
        return [Member(self.url, name, *each) for name, each in zip(names, made, strict=True)]

    def start_match(self, occupants: Sequence[Member | str], seed: int = 0, **options: Any) -> int:
        """A match with a seeded deal and no Table. Occupants are members or bot levels."""
        match_id: int = self.run(
            """
            rules = GAMES[options.pop("rules", PEPAN_DURAK.key)]
            deal = shuffle(len(occupants), random.Random(seed), rules)
            result = start_match(occupants, deal=deal, **options).pk
            """,
            occupants=[each if isinstance(each, str) else each.player_id for each in occupants],
            seed=seed,
            options=options,
        )
        return match_id

    def answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.output()}")
        try:
            return (
                is_listening(self.port)
                and httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
            )
        except httpx.TransportError:
            return False

    def end_backstage(self) -> None:
        if self._backstage:
            process, questions, answers = self._backstage
            questions.close()
            process.wait()
            answers.close()
            self._backstage = None

    def _open_backstage(self) -> tuple[Process, IO[str], IO[str]]:
        (asked, questions), (answers, answered) = os.pipe(), os.pipe()
        with os.fdopen(asked) as stdin, os.fdopen(answered, "w") as stdout:
            process = self._starter()(
                [sys.executable, "-m", self.backstage_module],
                cwd=self.checkout,
                env=self.env | {"DJANGO_SETTINGS_MODULE": "club.server.settings"},
                stdin=stdin,
                stdout=stdout,
                stderr=sys.__stderr__,
            )
        return process, os.fdopen(questions, "w"), os.fdopen(answers)

    def launch(
        self,
        arguments: Sequence[str],
        stdout: IO[bytes],
        stderr: IO[bytes],
        stdin: IO[bytes] | None = None,
    ) -> Process:
        """Start a command on this data folder, without waiting for it."""
        with Path(os.devnull).open("rb") as nothing:
            return self._starter()(
                [*self.program, *arguments],
                cwd=self._output.parent,
                env=self.env,
                stdin=stdin or nothing,
                stdout=stdout,
                stderr=stderr,
            )

    def _starter(self) -> Callable[..., Process]:
        return Forked if self.starts_forked else subprocess.Popen

    def _note_descendants(self) -> None:
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                self._descendants += psutil.Process(self.process.pid).children(recursive=True)
