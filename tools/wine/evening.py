"""A short club evening, with everything that needs a child process or differs on Windows."""

import json
import re
from pathlib import Path

from club.server.web.capacity import MOST_SELECTED, Capacity
from harness.client import Member, baseline_choice, play_on
from harness.crowd import Hall
from harness.nights import DEFAULTS, play
from harness.waiting import wait_until
from harness.workbooks import with_far_cell
from tools.wine.window import LONGEST_WAIT, Window


def play_evening(window: Window, data: Path) -> bytes:
    """Play it on a new club. Gives the backup that the admin downloads at the end."""
    admin = window.member("Řehoř", window.opened_page())
    pair = [window.member("Anna"), window.member("Bert")]
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]
    pair[1].post(f"{table}sit/")
    play(pair, finished := _match_of(pair[0]))
    _review(pair[0], finished)
    _play_the_computer(admin)
    _read_workbooks(admin)
    wait_until(lambda: json.loads((data / "serving.json").read_bytes())["keeps_screen_on"])
    _hold_a_night(admin, pair)
    wait_until(lambda: list(data.glob("backups/*-night.zip")))
    _fill_the_hall(window, pair, finished)
    return admin.post("/organiser/backup/").content


def has_the_evening(window: Window) -> bool:
    return "Podium" in window.member("Anna", "/login/").get("/nights/1/").text


def _review(member: Member, match: int) -> None:
    member.post(f"/matches/{match}/review/")
    wait_until(lambda: member.get(f"/matches/{match}/review.json").json()["chances"], LONGEST_WAIT)


def _play_the_computer(member: Member) -> None:
    member.post("/practice/", level="strong", seats=2)
    with member.open_match(_match_of(member)) as socket:
        while socket.until(lambda state: state["legal"] or state["turn"] is None)["legal"]:
            socket.move(baseline_choice(socket.state))


def _read_workbooks(admin: Member) -> None:
    """Upload a sound one, and one with a stray cell, for which its reader must be ended."""
    fields = {"csrfmiddlewaretoken": admin.http.cookies["csrftoken"]}
    for cell, said in (("A3", "Jürgen Groß"), ("T1000000", "too big to read")):
        files = {"file": ("members.xlsx", with_far_cell(cell, "Anna"))}
        assert said in admin.http.post("/organiser/roster/", data=fields, files=files).text


def _hold_a_night(admin: Member, pair: list[Member]) -> None:
    admin.post("/organiser/night/", **DEFAULTS | {"rounds_planned": 1})
    for member in pair:
        member.post("/nights/check-in/")
    admin.post("/organiser/night/1/start/", round=1)
    for _ in pair:
        play(pair, _match_of(pair[0]))
    wait_until(lambda: "Podium" in admin.get("/nights/1/").text)


def _fill_the_hall(window: Window, pair: list[Member], watched: int) -> None:
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]
    pair[1].post(f"{table}sit/")
    with Hall(window.port) as hall:
        for _ in range(Capacity(MOST_SELECTED).phones):
            hall.load_page()
            assert hall.socket(f"/ws/matches/{watched}/").frame
        assert hall.socket("/ws/site/").close_code == 4429
        match = _match_of(pair[0])
        assert play_on([member.open_match(match) for member in pair])["turn"] is None


def _match_of(member: Member) -> int:
    link = r"/matches/(\d+)/"
    return int(wait_until(lambda: re.search(link, member.get("/personal-bar/").text))[1])
