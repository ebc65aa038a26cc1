"""Stores a small club as this release saves it, for the tests of every later release.

python -m tests.releases.keep VERSION
"""

import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from game import engine
from harness.nights import enter_deal, live_match, open_night, open_tables, play
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.releases.readings import PASSWORD, readings
from tests.server.clubs import play_an_evening, succeeds
from tests.support.forms import shown_fields

_FIT_TO_KEEP = """
    from django.contrib.sessions.models import Session
    from game.models import Timekeeper
    Session.objects.update(expire_date="2999-01-01T00:00Z")
    Timekeeper.objects.update(process="laptop")  # In place of this machine's name.
"""


def keep(folder):
    folder.mkdir()  # A kept release is never made again.
    env = {"PEPAN_DATABASE_URL": ""}
    with tempfile.TemporaryDirectory() as scratch, ClubServer(Path(scratch), env=env) as server:
        _use_every_feature(server)
        evening = play_an_evening(server)
        with evening.admin.open_match(evening.live) as socket:  # Arrivals are stored a bit later.
            socket.until(lambda state: all(each["opened"] for each in state["players"]))
        sessions = [member.http.cookies["sessionid"] for member in (evening.admin, evening.other)]
        facts = {"sessions": sessions, "finished": evening.finished, "live": evening.live}
        facts |= {"readings": readings(server, facts), "engine": engine.__all__}
        server.kill()
        server.run(_FIT_TO_KEEP)
        succeeds(server, "backup", folder / "backup.zip")
        with closing(sqlite3.connect(server.data / "club.sqlite3")) as database:
            (folder / "club.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
        (folder / "secret-key").write_bytes((server.data / "secret-key").read_bytes())
    text = json.dumps(facts, ensure_ascii=False, indent=1)
    (folder / "facts.json").write_text(text + "\n", "utf-8")


def _use_every_feature(server):
    admin = server.member("Organiser", is_staff=True, is_superuser=True)
    pair = [server.member(name, password=PASSWORD) for name in ("Anna", "Bert")]
    server.run("from club.site.models import Club; Club(pk=1, time_zone='Europe/Prague').save()")
    admin.post("/organiser/seasons/", name="Winter")

    night = open_night(server, admin, pair, rounds_planned=1)
    admin.post(f"/organiser/night/{night}/start/", round=1)
    for _ in pair:
        play(pair, reviewed := live_match(server, 2))
    wait_until(lambda: "Podium" in admin.get(f"/nights/{night}/").text)
    pair[0].post(f"/matches/{reviewed}/review/")
    wait_until(lambda: admin.get(f"/matches/{reviewed}/review.json").json()["status"] == "done")

    admin.post("/organiser/result/", player_1="Anna", place_1=1, player_2="Bert", place_2=2)
    admin.post(f"/organiser/matches/{reviewed}/void/")
    wait_until(lambda: server.command("rebuild_ratings", "--check").returncode == 0)
    admin.post("/organiser/seasons/1/end/")
    admin.post(f"/organiser/matches/{server.start_match([pair[0], 'easy'])}/abort/")

    unclaimed = server.run("result = Player.objects.create_user('Unclaimed').pk")
    _hold_a_tournament(server, admin, pair, unclaimed)
    _keep_the_books(server, admin, pair)
    _play_dudak(server, pair)
    server.visitor().post("/login/", username="Unclaimed", ask=1)


def _post(member, path, **fields):
    """Send a form, and say yes if it asks."""
    answer = member.post(path, **fields)
    if question := re.search(r'name="agreed"\s+value="(\w+)"', answer.text):
        answer = member.post(path, **fields, agreed=question[1])
    assert answer.is_redirect, path


def _hold_a_tournament(server, admin, pair, unclaimed):
    """In a league, with real cards, a disputed deal, a correction and a final."""
    post = partial(_post, admin)
    post("/organiser/seasons/", name="League", counts="nights", best_nights=1)
    post(f"/organiser/players/{pair[1].player_id}/phone/", without_phone=1)
    settings = {"rounds_planned": 1, "name": "Cup", "final_size": 2, "automatic": False}
    settings |= {"round_minutes": 45}
    night = open_night(server, admin, pair, **settings)
    post(f"/organiser/night/{night}/check-in/", player=unclaimed)
    for number, button in ((1, "Start round 1"), (2, "Start the final")):
        wait_until(lambda button=button: button in admin.get("/organiser/night/").text)
        post(f"/organiser/night/{night}/start/", round=number)
        [(table, seated)] = open_tables(server).items()
        for deal in range(1, len(seated) + 1):
            enter_deal(admin, table, deal, sorted(seated))
    wait_until(lambda: "Podium" in admin.get(f"/nights/{night}/").text)
    enter_deal(pair[0], table, deal, sorted(seated, reverse=True))
    first = server.run("result = Match.objects.filter(size=3).earliest('pk').pk")
    rows = {"player_1": "Bert", "player_2": "Anna", "player_3": "Unclaimed"}
    post(f"/organiser/matches/{first}/correct/", **rows)
    post(f"/organiser/night/{night}/adjust/", player=unclaimed, points=-2, reason="Late")
    wait_until(lambda: server.command("rebuild_ratings", "--check").returncode == 0)


def _keep_the_books(server, admin, pair):
    """A pasted night and season, a guest, a former member, a note and the aids for old eyes."""
    post = partial(_post, admin)
    for path, fields in (
        ("night", {"day": "2020-03-06", "text": "Anna\t20,5\nGustav\t12\nFrida\t3"}),
        ("season", {"year": 1999, "text": "1. Anna\n2. Bert"}),
    ):
        path = f"/organiser/result/{path}/"
        preview = admin.post(path, **shown_fields(admin.get(path).text) | fields)
        post(path, **shown_fields(preview.text) | {"save": 1})
    for name, status in (("Frida", "member"), ("Frida", "former"), ("Gustav", "guest")):
        player = server.run("result = Player.objects.get(username=name).pk", name=name)
        post("/organiser/players/ticked/", do=status, player=player)
    post(f"/organiser/players/{pair[0].player_id}/note/", note="Keeps the key")
    post(f"/organiser/players/{pair[0].player_id}/more-time/", more_time=1)
    _post(pair[0], "/account/large-text/", large_text="true")


def _play_dudak(server, pair):
    """With a review, and so with mistakes to try again."""
    play(pair, match := server.start_match(pair, seed=1, rules="dudak"))
    pair[0].post(f"/matches/{match}/review/")
    wait_until(lambda: pair[0].get(f"/matches/{match}/review.json").json()["status"] == "done")
    assert "/try/" in pair[0].get("/mistakes/").text + pair[1].get("/mistakes/").text


if __name__ == "__main__":
    keep(Path(__file__).parent / sys.argv[1])
