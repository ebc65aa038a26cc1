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
from tests.server.clubs import succeeds, tables_in

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/facts.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def facts_of(release):
    return json.loads((release / "facts.json").read_text("utf-8"))


def without_additions(now, then):
    """A later release may add keys, at any depth, and change nothing else."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


def assert_every_row_is_there(club, release, tmp_path):
    """A migration that reshapes a table has to say here what became of its rows."""
    succeeds(club, "backup", tmp_path / "now.zip")
    then = tables_in(release / "backup.zip")
    del then["auth.permission"], then["contenttypes.contenttype"]  # They grow with every model.
    assert without_additions(tables_in(tmp_path / "now.zip"), then) == then


@each_release
@pytest.mark.server
def test_its_data_folder_opens_and_the_evening_goes_on(release, tmp_path):
    club, facts = ClubServer(tmp_path, env={"PEPAN_DATABASE_URL": ""}), facts_of(release)
    club.data.mkdir()
    shutil.copy(release / "secret-key", club.data)
    with closing(sqlite3.connect(club.data / "club.sqlite3")) as database:
        database.execute("PRAGMA synchronous = OFF")
        database.executescript((release / "club.sql").read_text("utf-8"))
    assert_every_row_is_there(club, release, tmp_path)
    with club:
        assert without_additions(readings(club, facts), facts["readings"]) == facts["readings"]
        phones = [Member(club.url, session=each) for each in facts["sessions"]]
        last = play_on([phone.open_match(facts["live"]) for phone in phones])
        assert last["turn"] is None
        if release.name == "1.0.0":  # Its clubs go on playing from memory.
            assert last["known"] is None
            assert not club.run("from club.site.models import *; result = Club.load().known_cards")
        assert club.visitor().post("/login/", username="Anna", password=PASSWORD).is_redirect
        succeeds(club, "rebuild_ratings", "--check")
    assert "Traceback" not in club.output()


@each_release
@pytest.mark.server
@pytest.mark.postgresql
def test_its_backup_restores_whole(release, tmp_path):
    club = ClubServer(tmp_path)
    succeeds(club, "restore", release / "backup.zip")
    assert_every_row_is_there(club, release, tmp_path)
    succeeds(club, "rebuild_ratings", "--check")  # So it has kept its way of rating.


@each_release
def test_the_engine_still_exports_its_names(release):
    assert set(facts_of(release)["engine"]) <= set(engine.__all__)
