import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support.browser import Devices, find_chromium, launch
from tests.support.server import ClubServer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def require(found, what):
    """Skip a test whose service is missing; in CI, fail it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One real server for a module's tests. It must log no traceback."""
    with ClubServer(tmp_path_factory.mktemp("club")) as running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture(scope="module")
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
