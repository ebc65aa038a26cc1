"""A steward lets a whole club in after a change of address, on the night's page in Chromium.

python -m benchmarks.desk [--members N]

Everyone asks at once, each from a loopback address of their own, which needs Linux. The members
are programs, and the steward taps as soon as she can: no time is allowed for walking or talking.
"""

import argparse
import random
import re
import tempfile
import time
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.markdown import table
from game.cli.options import whole_number
from harness.browser import LAPTOP, PHONE, Devices, launch
from harness.client import Member
from harness.nights import open_night
from harness.server import ClubServer

SCREENS = {"Phone": PHONE, "Laptop": LAPTOP}
ORDERS = {"She calls them up": False, "They queue in any order": True}


def ask(server: ClubServer, name: str, address: str) -> tuple[str, Member]:
    """Gives the number, and the phone that shows it. That has no cookie from the old address."""
    phone = server.visitor()
    transport = httpx.HTTPTransport(local_address=address, verify=False)
    phone.http = httpx.Client(
        base_url=server.url, cookies=phone.http.cookies, transport=transport, follow_redirects=True
    )
    [number] = re.findall(r'desk-number">(\d+)', phone.post("/login/", username=name, ask=1).text)
    return number, phone


def let_everyone_in(page: Page, phones: dict[str, Member], queueing: bool) -> int:
    """Gives the number of her taps and clicks."""
    page.evaluate("window.taps = 0; addEventListener('click', () => taps++)")
    queue = random.Random(0).sample(list(phones), len(phones))
    if queueing:
        page.locator("#desk-all").click()
    while queue:
        offered = page.locator(".let-in:visible b").first
        queue.remove(number := queue[0] if queueing else offered.inner_text())
        request = page.locator(f'#desk [data-number="{number}"]')
        request.locator(".let-in").click()
        request.wait_for(state="detached")
        assert "You are checked in." in phones[number].get("/login/desk/in/").text
    return int(page.evaluate("taps"))


def measure(devices: Devices, members: int, screen: dict[str, Any], queueing: bool) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, ClubServer(Path(folder)) as server:
        steward = server.member("Steward", is_staff=True)
        open_night(server, steward, [])
        page = devices.open(server, steward, **screen)
        page.goto("/organiser/night/")
        everyone = server.members([f"Member {number}" for number in range(members)])
        phones = dict(ask(server, each.name, f"127.0.1.{n}") for n, each in enumerate(everyone, 1))
        expect(page.locator("#desk li")).to_have_count(members)
        began = time.perf_counter()
        taps = let_everyone_in(page, phones, queueing)
        taken = time.perf_counter() - began
        page.close()
    return [str(taps), f"{taken:.0f} s"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=whole_number(4, 250), default=40)
    members = parser.parse_args().members
    with sync_playwright() as playwright:
        devices = Devices(launch(playwright))
        rows = [
            [name, order, *measure(devices, members, screen, queueing)]
            for name, screen in SCREENS.items()
            for order, queueing in ORDERS.items()
        ]
    print(table(f"{members} members at the desk", ["Her screen", "Order", "Taps", "Time"], rows))


if __name__ == "__main__":
    main()
