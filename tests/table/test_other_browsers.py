"""A whole match in WebKit, and in Firefox if PEPAN_TEST_FIREFOX names one."""

import os

import pytest

from harness.client import baseline_choice
from harness.requiring import require
from harness.waiting import wait_until
from tests.support.other_browsers import find_webkit, firefox, webkit

BROWSERS = [webkit, firefox] if os.environ.get("PEPAN_TEST_FIREFOX") else [webkit]
CARDS_ARE_DRAWN = "return document.querySelector('.hand use')?.getBBox().width"


class Phone:
    """Typed keys do not reach WebKit's test browser, so forms are filled by script."""

    def __init__(self, driver):
        self.driver = driver

    def shows(self, selector):
        script = "return document.querySelector(arguments[0])?.getClientRects().length"
        return self.driver.execute_script(script, selector)

    def tap(self, selector):
        wait_until(lambda: self.shows(selector))
        self.driver.execute_script("document.querySelector(arguments[0]).click()", selector)

    def fill(self, **fields):
        script = "document.querySelector(`[name=${arguments[0]}]`).value = arguments[1]"
        for field in fields.items():
            self.driver.execute_script(script, *field)

    def play(self, move):
        action, *cards = move.split()
        for part in [f'.hand [data-card="{card}"]' for card in cards] or [f".actions .{action}"]:
            self.tap(part)
        self.tap('.confirm[aria-disabled="false"]')


@pytest.mark.parametrize("browser", BROWSERS, ids=lambda each: each.__name__)
@pytest.mark.browser
def test_someone_joins_is_fetched_to_the_table_and_plays_to_the_result(server, browser):
    require(browser is not webkit or find_webkit(), "WebKit")
    name, opponent = f"On {browser.__name__}", server.member(f"Against {browser.__name__}")
    with browser() as driver:
        phone = Phone(driver)
        driver.set_window_size(450, 800)
        driver.get(f"{server.url}/join/")
        assert not phone.shows("#too-old")
        phone.tap("main summary")
        phone.fill(username=name, password="acorn ace")
        phone.tap("main form button.primary")
        wait_until(lambda: phone.shows(".site-menu"))

        own = server.visitor()  # The same player's socket, to choose the moves from.
        own.post("/login/", username=name, password="acorn ace")
        own.player_id = server.run("result = Player.objects.named(name).pk", name=name)
        match = server.start_match([own, opponent])
        wait_until(lambda: driver.execute_script(CARDS_ARE_DRAWN))
        with own.open_match(match) as mine, opponent.open_match(match) as theirs:
            while (state := mine.state)["turn"] is not None:
                if state["legal"]:
                    wait_until(lambda: phone.shows(f'.board[data-version="{state["version"]}"]'))
                    phone.play(baseline_choice(state))
                else:
                    theirs.move(baseline_choice(theirs.at_version(state["version"])))
                mine.at_version(state["version"] + 1)
        assert not any("by" in entry for entry in state["history"])
        wait_until(lambda: phone.shows(".result .places .mine"))
