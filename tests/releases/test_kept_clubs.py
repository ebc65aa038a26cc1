"""What each release stored still opens whole, and programs read the same from it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from game import engine
from harness.client import Member, play_on
from harness.server import ClubServer
from tests.releases.readings import PASSWORD, readings
from tests.releases.reshaped import reshaped
from tests.server.clubs import succeeds, tables_in

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/facts.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text("utf-8"))


def stored_by(release, folder, more=""):
    club = ClubServer(folder, env={"PEPAN_DATABASE_URL": ""})
    club.data.mkdir()
    shutil.copy(release / "secret-key", club.data)
    with closing(sqlite3.connect(club.data / "club.sqlite3")) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.executescript((release / "club.sql").read_text("utf-8") + more)
    return club


def without_additions(now, then):
    """A later release may add keys, at any depth, and change nothing else."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def assert_every_row_is_there(club, release, tmp_path):
    succeeds(club, "backup", tmp_path / "now.zip")
    then = reshaped(tables_in(release / "backup.zip"), release.name)
    del then["auth.permission"], then["contenttypes.contenttype"]  # They grow with every model.
    assert without_additions(tables_in(tmp_path / "now.zip"), then) == then


@each_release
@pytest.mark.server
def test_its_data_folder_opens_and_the_evening_goes_on(release, tmp_path):
    club, facts = stored_by(release, tmp_path), facts_of(release)
    if release.name == "1.0.0":  # The upgrade gives it today's ratings.
        for row in facts["readings"]["players"] + facts["readings"]["leaderboard"]:
            row["rating"] = {"Anna": "1509", "Иван": "1505", "Řehoř": "1495", "Bert": "1491"}.get(
                row["name"], ""
            )
    assert_every_row_is_there(club, release, tmp_path)
    with club:
        assert without_additions(readings(club, facts), facts["readings"]) == facts["readings"]
        phones = [Member(club.url, session=each) for each in facts["sessions"]]
        assert all("This device" in phone.get("/account/").text for phone in phones)
        last = play_on([phone.open_match(facts["live"]) for phone in phones])
        assert last["turn"] is None
        if release.name == "1.0.0":  # Its clubs go on playing from memory.
            assert last["known"] is None
            assert not club.run("from club.site.models import *; result = Club.load().known_cards")
        assert club.visitor().post("/login/", username="Anna", password=PASSWORD).is_redirect
        succeeds(club, "rebuild_ratings", "--check")
        told = "worked out every rating again"
        assert (told in phones[0].get("/").text) == (release.name == "1.0.0")
        phones[0].post("/organiser/notices/read/")
        assert told not in phones[0].get("/").text
    assert "Traceback" not in club.output()


@each_release
@pytest.mark.server
@pytest.mark.postgresql
def test_its_backup_restores_whole(release, tmp_path):
    club = ClubServer(tmp_path)
    succeeds(club, "restore", release / "backup.zip")
    assert_every_row_is_there(club, release, tmp_path)
    succeeds(club, "rebuild_ratings", "--check")


@each_release
def test_the_engine_still_exports_its_names(release):
    assert set(facts_of(release)["engine"]) <= set(engine.__all__)


@pytest.mark.server
def test_a_night_of_version_1_0_keeps_points_that_todays_rule_would_not_give(tmp_path):
    """Two more sat at a table that finished no deal, for which that version gave each 6."""
    idle_table = """
        INSERT INTO nights_nighttable VALUES (2, 2, 2, '2026-12-25 14:33:12', 1, 1);
        INSERT INTO nights_chair VALUES (3, 0, 0, 1, 2), (4, 1, 0, 4, 2);
    """
    rows = succeeds(stored_by(RELEASES[0], tmp_path, idle_table), "export", "night").splitlines()
    assert [row.split(",")[:3] for row in rows[1:]] == [
        *(["1", "Anna", "12"], ["2", "Organiser", "6"], ["2", "Unclaimed", "6"], ["4", "Bert", "0"])
    ]
