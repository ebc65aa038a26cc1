"""Real Chromium, on a plain-HTTP host name that is not localhost, as phones have it."""

import os
import shutil
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, Playwright, expect

from harness.client import Member
from harness.server import HOST, ClubServer
from harness.waiting import PATIENCE

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
}
LAPTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}

# The headless shell is the same engine without a window's machinery, and much lighter.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = (
    "--disable-gpu",
    "--disable-audio-output",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
)


def find_chromium() -> str | None:
    return os.environ.get("PEPAN_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )


def launch(playwright: Playwright, *flags: str) -> Browser:
    expect.set_options(timeout=PATIENCE * 1000)
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[*_QUIET, rules, *flags]
    )


class Devices:
    """Opens pages, and notes every console error in `faults`.

    A request to another server is one too, because no other host can be reached.
    """

    def __init__(self, browser: Browser) -> None:
        self.faults: list[str] = []
        self._browser = browser
        self._contexts: list[BrowserContext] = []

    def open(self, server: ClubServer, member: Member | None = None, **options: Any) -> Page:
        """A new phone, or with **LAPTOP a laptop. `options` are those of a Playwright context."""
        base = f"http://{HOST}:{server.port}"
        device = options if "viewport" in options else PHONE | options
        # Motion costs processor time.
        usual: dict[str, Any] = {"locale": "en-GB", "reduced_motion": "reduce"}
        context = self._browser.new_context(base_url=base, **usual | device)
        context.set_default_timeout(PATIENCE * 1000)
        self._contexts.append(context)
        if member:
            session = member.http.cookies["sessionid"]
            context.add_cookies([{"name": "sessionid", "value": session, "url": base}])
        context.on("console", lambda m: self._note(m.type == "error", f"{m.text} {m.location}"))
        context.on("weberror", lambda error: self._note(True, str(error.error)))
        return context.new_page()

    def forgive(self, *fragments: str) -> None:
        """Drop the faults that a test caused on purpose, such as a refused connection."""
        self.faults = [f for f in self.faults if not any(part in f for part in fragments)]

    def close(self) -> None:
        for context in self._contexts:
            context.close()

    def _note(self, is_fault: bool, text: str) -> None:
        if is_fault:
            self.faults.append(text)


def member_at(server: ClubServer, page: Page) -> Member:
    """Whoever is signed in there, without the browser."""
    [session] = [each["value"] for each in page.context.cookies() if each["name"] == "sessionid"]
    return Member(server.url, session=session)


def scrolls_sideways(page: Page) -> bool:
    # Against the device's width: a phone widens its layout to fit what overflows.
    assert page.viewport_size
    return bool(page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"])
