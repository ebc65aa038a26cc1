"""Finds the programs that the tests use, and installs those that it can without a password."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from harness.browser import find_chromium
from harness.server import ROOT
from harness.services import find_nginx, find_postgres, find_redis
from tests.support.other_browsers import find_webkit

ESLINT = ROOT / "node_modules" / "eslint" / "bin" / "eslint.js"


class Tool(NamedTuple):
    name: str
    find: Callable[[], object]
    needed_for: str
    debian: str
    homebrew: str
    windows: str

    @property
    def install_command(self) -> str:
        if sys.platform == "win32":
            return self.windows
        if sys.platform == "darwin":
            return f"brew install {self.homebrew}" if self.homebrew else "it needs Linux"
        return f"sudo apt-get install {self.debian}"


TOOLS = [
    Tool(
        *("Chromium", find_chromium, "the browser tests", "chromium-headless-shell", "chromium"),
        r".venv\Scripts\python -m playwright install chromium",
    ),
    Tool(
        *("WebKit", find_webkit, "the match in WebKit", "webkit2gtk-driver xvfb", ""),
        "wsl --install, then run the tests there",
    ),
    Tool(
        *("Redis", find_redis, "the tests on a running server", "redis-server", "redis"),
        "wsl --install, then run the tests there",
    ),
    Tool(
        *("Node", lambda: shutil.which("npm"), "eslint and axe-core", "nodejs npm", "node"),
        "winget install OpenJS.NodeJS.LTS",
    ),
    Tool(
        *("PostgreSQL", find_postgres, "the tests on PostgreSQL", "postgresql", "postgresql"),
        "winget install PostgreSQL.PostgreSQL.17",
    ),
    Tool(
        *("nginx", find_nginx, "the test behind a proxy", "nginx-light", "nginx"),
        "wsl --install, then run the tests there",
    ),
]


def provide_tools() -> list[str]:
    """Gives a line for each tool that is still missing."""
    wanted = [tool.debian.split() for tool in TOOLS if not tool.find()]
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        _install("apt-get", "update", "-qq")
        for packages in wanted:  # One by one: Ubuntu lacks Debian's Chromium.
            _install("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *packages)
    if not find_chromium():
        _use_playwrights_chromium()
    missing = [
        f"{tool.needed_for}, without {tool.name}: {tool.install_command}"
        for tool in TOOLS
        if not tool.find()
    ]
    if (npm := shutil.which("npm")) and not _has_node_packages():
        _install(npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts")
        if not _has_node_packages():
            missing.append("eslint and axe-core, which npm could not install: npm ci")
    return missing


def _has_node_packages() -> bool:
    return ESLINT.exists() and (ROOT / "node_modules" / "axe-core").exists()


def _use_playwrights_chromium() -> None:
    with sync_playwright() as playwright:
        path = Path(playwright.chromium.executable_path)
    if not path.exists():
        _install(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
    # On Linux it may lack libraries that only root can add.
    if path.exists() and (sys.platform != "linux" or subprocess.call([path, "--version"]) == 0):
        os.environ["PEPAN_TEST_CHROMIUM"] = str(path)


def _install(*command: str) -> None:
    print(f"Installing what the tests need: {' '.join(command)}", file=sys.stderr, flush=True)
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.call(command, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr)
