import gc
import os
import sys
from collections import Counter

import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from game.runtime.bus import bus
from harness import clock
from harness.browser import Devices, find_chromium, launch
from harness.requiring import require
from harness.server import ClubServer
from harness.services import find_postgres, find_redis, postgres_server
from tests.support.club_process import process

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

ClubServer.starts_migrated = True
ClubServer.starts_forked = sys.platform == "linux"  # macOS cannot fork safely.


QUICK_TIERS = {"pure", "database"}


def tier_of(item):
    """A test's fixtures tell its tier. One that starts a server by itself is marked by hand."""
    uses = set(item.fixturenames)
    if "chromium" in uses or item.get_closest_marker("browser"):
        return "browser"
    if uses & {"server", "postgres"} or item.get_closest_marker("server"):
        return "server"
    if uses & {"db", "transactional_db"} or item.get_closest_marker("django_db"):
        return "database"
    return "pure"


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses among them.
def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(tier_of(item))


@pytest.hookimpl(specname="pytest_collection_modifyitems", trylast=True)
def pytest_collection_order(items):
    # Playwright's event loop stays on this thread once it has started, and would be in the way of
    # `asyncio.run`. So files with a browser come last. The long ones go first among them, or one
    # worker would finish alone.
    with_browser = Counter(item.path for item in items if "chromium" in item.fixturenames)

    def turn(item):
        tests = with_browser[item.path]
        return bool(tests), item.path.parent.name != "stories", -tests

    items.sort(key=turn)


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would walk through all the imported modules again.
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def quick_tests_start_no_server(request, monkeypatch):
    if tier_of(request.node) in QUICK_TIERS:
        monkeypatch.setattr(ClubServer, "start", lambda _: pytest.fail("Mark this test `server`."))


@pytest.fixture(autouse=True)
def in_english():
    with translation.override("en"):  # The test client leaves a request's language active.
        yield


@pytest.fixture(scope="session", autouse=True)
def servers_need_redis():
    """Tests change a running server's club from outside, and the news of that goes by Redis."""
    with pytest.MonkeyPatch.context() as patch:
        if not find_redis():
            patch.setattr(ClubServer, "start", lambda server: require(None, "Redis"))
        yield


@pytest.fixture
def club_process(transactional_db, monkeypatch):
    process.reset()
    clock.turn(lambda: process.offsets, monkeypatch.setattr)
    monkeypatch.setattr(bus, "publish", process.hear)
    return process


@pytest.fixture(scope="module")
def postgres():
    """The URL of a PostgreSQL server, for `new_database`."""
    require(find_postgres() or os.environ.get("PEPAN_TEST_POSTGRES"), "PostgreSQL")
    with postgres_server() as url:
        yield url


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One real server for a module's tests. It must log no traceback."""
    with ClubServer(tmp_path_factory.mktemp("club")) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="session")
def chromium():
    require(find_chromium(), "Chromium")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def devices(chromium):
    """Phones and laptops. A console error or a request to another server fails the test."""
    opened = Devices(chromium)
    yield opened
    faults = list(opened.faults)
    opened.close()
    assert not faults
