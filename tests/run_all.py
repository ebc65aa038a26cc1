"""`python3 run.py test`: every check and every test.

`--quick` runs the pure and the database tests alone. Any other arguments go to pytest.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness.server import ROOT, clean_environment
from harness.services import find_postgres, postgres_server
from tests.support.tools import ESLINT, provide_tools

PYTHON = sys.executable
PYTEST = [PYTHON, "-m", "pytest"]
# The files keep the order that conftest.py gives them.
IN_PARALLEL = ["-q", "-n", "3", "--dist", "loadfile", "--no-loadscope-reorder"]
QUICK = ["-q", "-n", "2", "--dist", "worksteal", "-m", "pure or database"]
DJANGOFMT = str(Path(sysconfig.get_path("scripts"), "djangofmt"))
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"

CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "template format": [DJANGOFMT, "--check", "templates"],
    "import-linter": [PYTHON, "-c", LINT_IMPORTS],
    "missing migrations": [
        *(PYTHON, "-m", "django", "makemigrations", "--check", "--dry-run"),
        "--settings=tests.settings",
    ],
    "mypy": [PYTHON, "-m", "mypy"],
}


class Outcome(NamedTuple):
    name: str
    passed: bool
    seconds: float
    output: str


def main(arguments: list[str]) -> int:
    if "--quick" in arguments:
        return _pytest(*QUICK, *(each for each in arguments if each != "--quick"))
    missing = provide_tools()
    if arguments:
        return _pytest(*arguments)
    results = _run_everything()
    print("\n== Summary")
    for name, passed, seconds, _ in results:
        print(f"{'passed ' if passed else 'FAILED '} {name} ({seconds:.0f} s)")
    for line in missing:
        print(f"skipped {line}")
    incomplete = bool(missing and os.environ.get("CI"))
    return int(incomplete or not all(each.passed for each in results))


def _pytest(*arguments: str) -> int:
    return subprocess.call([*PYTEST, *arguments], cwd=ROOT, env=_environment())


def _run_everything() -> list[Outcome]:
    """The checks and PostgreSQL's tests run beside the other tests, and report after them."""
    with ThreadPoolExecutor(1) as thread:
        beside = thread.submit(list, _checks_and_postgresql())
        print("\n== tests", flush=True)
        tests = _step("tests", [*PYTEST, *IN_PARALLEL], shown=True, PEPAN_TEST_POSTGRES=None)
        others = beside.result()
    for each in others:
        print(f"\n== {each.name}\n{each.output}", end="")
    return [tests, *others]


def _checks_and_postgresql() -> Iterator[Outcome]:
    for name, command in CHECKS.items():
        yield _step(name, command)
    if (node := shutil.which("node")) and ESLINT.exists():
        yield _step("eslint", [node, str(ESLINT), "."])
    if find_postgres() or os.environ.get("PEPAN_TEST_POSTGRES"):
        with postgres_server() as url:
            command = [*PYTEST, "-q", "-m", "postgresql and not browser"]
            yield _step("tests on PostgreSQL", command, PEPAN_TEST_POSTGRES=url)


def _step(name: str, command: list[str], shown: bool = False, **settings: str | None) -> Outcome:
    env = {key: value for key, value in (_environment() | settings).items() if value is not None}
    output = None if shown else subprocess.PIPE
    began = time.monotonic()
    ran = subprocess.run(
        command, cwd=ROOT, env=env, stdout=output, stderr=subprocess.STDOUT, errors="replace"
    )
    return Outcome(name, ran.returncode == 0, time.monotonic() - began, ran.stdout)


def _environment() -> dict[str, str]:
    for_tests = {key: value for key, value in os.environ.items() if key.startswith("PEPAN_TEST_")}
    return clean_environment(**for_tests)
