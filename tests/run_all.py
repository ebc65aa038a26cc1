"""`python3 run.py test`: every check and every test. With arguments, pytest alone gets them."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from harness.server import ROOT, clean_environment
from harness.services import find_postgres, postgres_server
from tests.support.tools import ESLINT, provide_tools

PYTHON = sys.executable
PYTEST = [PYTHON, "-m", "pytest"]
# The files keep the order that conftest.py gives them.
IN_PARALLEL = ["-q", "-n", "2", "--dist", "loadfile", "--no-loadscope-reorder"]
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"

CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check", "."],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
    "import-linter": [PYTHON, "-c", LINT_IMPORTS],
    "missing migrations": [
        *(PYTHON, "-m", "django", "makemigrations", "--check", "--dry-run"),
        "--settings=tests.settings",
    ],
    "mypy": [PYTHON, "-m", "mypy"],
}


class Step(NamedTuple):
    name: str
    passed: bool
    seconds: float


def main(arguments: list[str]) -> int:
    missing = provide_tools()
    if arguments:
        return subprocess.call([*PYTEST, *arguments], cwd=ROOT, env=_environment())
    # The tests often wait for a server, and the other steps use that time.
    with ThreadPoolExecutor(1) as beside:
        others = beside.submit(lambda: list(_other_steps()))
        tests = _step("tests", [*PYTEST, *IN_PARALLEL], live=True, PEPAN_TEST_POSTGRES=None)
        steps = [tests, *others.result()]
    print("\n== Summary")
    for step in steps:
        print(f"{'passed ' if step.passed else 'FAILED '} {step.name} ({step.seconds:.0f} s)")
    for line in missing:
        print(f"skipped {line}")
    incomplete = bool(missing and os.environ.get("CI"))
    return int(incomplete or not all(step.passed for step in steps))


def _other_steps() -> Iterator[Step]:
    for name, command in CHECKS.items():
        yield _step(name, command)
    if (node := shutil.which("node")) and ESLINT.exists():
        yield _step("eslint", [node, str(ESLINT), "."])
    if find_postgres() or os.environ.get("PEPAN_TEST_POSTGRES"):
        with postgres_server() as url:
            command = [*PYTEST, "-q", "--database-only"]
            yield _step("tests on PostgreSQL", command, PEPAN_TEST_POSTGRES=url)


def _step(name: str, command: list[str], live: bool = False, **settings: str | None) -> Step:
    """Unless it is `live`, its output comes in one piece at its end."""
    env = {key: value for key, value in (_environment() | settings).items() if value is not None}
    began, output = time.monotonic(), None if live else subprocess.PIPE
    done = subprocess.run(command, cwd=ROOT, env=env, stdout=output, stderr=subprocess.STDOUT)
    if not live:
        print(f"\n== {name}\n{done.stdout.decode(errors='replace')}", end="", flush=True)
    return Step(name, done.returncode == 0, time.monotonic() - began)


def _environment() -> dict[str, str]:
    for_tests = {key: value for key, value in os.environ.items() if key.startswith("PEPAN_TEST_")}
    return clean_environment(**for_tests)
