"""Stores a small club as this release saves it, for the tests of every later release.

python -m tests.releases.keep VERSION
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from game import engine
from harness.nights import live_match, open_night, play
from harness.server import ClubServer
from harness.waiting import wait_until
from tests.releases.readings import PASSWORD, readings
from tests.server.clubs import play_an_evening, succeeds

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

    server.run("Player.objects.create_user('Unclaimed')")
    server.visitor().post("/join/", username="Unclaimed", password=PASSWORD)


if __name__ == "__main__":
    keep(Path(__file__).parent / sys.argv[1])
