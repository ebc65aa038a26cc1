"""The night's benchmark is worth only as much as its phones are like real ones."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from benchmarks.phone import Hall, Phone
from benchmarks.stage import Account
from harness.nights import live_match, open_night
from harness.waiting import wait_until


def test_its_phone_asks_for_what_chromium_asks_for(server, devices):
    real, imitated = server.member("Real"), server.member("Imitated")
    steward = server.member("Stella", is_staff=True)
    night = open_night(server, steward, [real, imitated], rounds_planned=1)
    page, seen = devices.open(server, real), []
    page.on("request", lambda request: seen.append(urlsplit(request.url).path))
    page.goto("/nights/table/")
    page.locator('.site-bar [data-connection="open"]').wait_for(state="attached")
    phones = []

    async def imitate():
        account = Account(imitated.player_id, "", imitated.http.cookies["sessionid"])
        phone = Phone(Hall(server.port, fetches_files=True), account)
        await phone.load("/nights/table/")
        browsing = asyncio.create_task(phone.browse())
        phones.append(phone)
        await asyncio.to_thread(wait_until, lambda: len(phones) > 1)
        browsing.cancel()

    with ThreadPoolExecutor(1) as thread:
        imitation = thread.submit(asyncio.run, imitate())
        [phone] = wait_until(lambda: phones)
        steward.post(f"/organiser/night/{night}/start/", round=1)
        source = f"/matches/{live_match(server, 2)}/table/"
        page.get_by_role("heading", name="Table 1").wait_for()
        wait_until(lambda: phone.had_cards_at)
        assert source not in seen + phone.asked_for
        server.run("resign_player(player)", player=real.player_id)
        page.locator(".places").wait_for()
        wait_until(lambda: source in phone.asked_for)
        phones.append("done")
        imitation.result()
    # Only the stylesheets name the suits' picture.
    assert set(seen) - {p for p in seen if p.endswith("suits.svg")} == set(phone.asked_for)
