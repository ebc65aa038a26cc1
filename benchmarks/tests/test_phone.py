"""The night's benchmark is worth only as much as its phones are like real ones."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from benchmarks.phone import Hall, Phone
from benchmarks.stage import Account
from harness.nights import live_match, open_night
from harness.waiting import wait_until


@pytest.mark.parametrize("address", ["/nights/table/", "/"])
def test_its_phone_asks_for_what_chromium_asks_for(server, devices, address):
    real, imitated = (server.member(f"{name} {len(address)}") for name in ("Real", "Imitated"))
    steward = server.member(f"Stella {len(address)}", is_staff=True)
    night = open_night(server, steward, [real, imitated], rounds_planned=1)
    page, seen = devices.open(server, real), []
    page.on("request", lambda request: seen.append(urlsplit(request.url).path))
    arrived = set()
    page.on("requestfinished", lambda request: arrived.add(urlsplit(request.url).path))
    page.goto(address, wait_until="networkidle")
    page.locator('.site-bar [data-connection="open"]').wait_for(state="attached")
    phones = []

    async def imitate():
        account = Account(imitated.player_id, "", imitated.http.cookies["sessionid"])
        phone = Phone(Hall(server.port, fetches_files=True), account)
        await phone.load(address)
        browsing = asyncio.create_task(phone.browse())
        phones.append(phone)
        await asyncio.to_thread(wait_until, lambda: len(phones) > 1)
        browsing.cancel()

    with ThreadPoolExecutor(1) as thread:
        imitation = thread.submit(asyncio.run, imitate())
        [phone] = wait_until(lambda: phones)
        # Playwright tells of requests only while it is being asked something.
        wait_until(lambda: page.title() and arrived >= set(phone.asked_for))
        before_the_deal = set(seen)
        steward.post(f"/organiser/night/{night}/start/", round=1)
        source = f"/matches/{live_match(server, 2)}/table/"
        page.get_by_role("heading", name="Table 1").wait_for()
        wait_until(lambda: phone.had_cards_at)
        assert source not in phone.asked_for
        assert set(seen) == before_the_deal
        server.run("resign_player(player)", player=real.player_id)
        page.locator(".places").wait_for()
        wait_until(lambda: source in phone.asked_for)
        phones.append("done")
        imitation.result()
    by_chromium, by_imitation = set(seen), set(phone.asked_for)
    steward.post(f"/organiser/night/{night}/end/")
    if address == "/":
        page.go_back()
        page.get_by_role("button", name="Play people").wait_for()
    # Only the stylesheets name the suits' picture.
    assert {p for p in by_chromium if not p.endswith("suits.svg")} == by_imitation
