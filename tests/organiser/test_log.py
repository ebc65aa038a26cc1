import re
import sqlite3
from contextlib import closing
from importlib import import_module
from json import loads
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import translation

from club.nights.logged import Logged
from club.site import log_wording
from club.site.action_log import log_action
from club.site.models import LoggedAction
from tests.members.people import text

RELEASED_CLUB = Path(__file__).parents[1] / "releases" / "1.0.0" / "club.sql"
MIGRATION = import_module("club.site.migrations.0004_log_codes")


@pytest.fixture
def released_entries(olga):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(RELEASED_CLUB.read_text("utf-8"))
        rows = database.execute('SELECT message, "values" FROM site_loggedaction ORDER BY id')
        for message, values in rows:
            LoggedAction.objects.create(actor=olga, message=message, values=loads(values))
    MIGRATION.store_codes(apps, SimpleNamespace(connection=connection))
    return list(LoggedAction.objects.order_by("pk"))


def placeholders(wording):
    return set(re.findall(r"%\((\w+)\)", wording))


def test_entries_of_release_1_0_0_are_shown_and_translated(laptop, released_entries):
    english = [str(entry) for entry in released_entries]
    assert english[:3] == [
        "Started the season “Winter”.",
        "Opened a club night.",
        "Started round 1.",
    ]
    with translation.override("de"):
        german = [str(entry) for entry in released_entries]
    page = text(laptop.get("/organiser/log/", headers={"Accept-Language": "de"}))
    assert "Winter" in german[0]
    assert all(each in page for each in german)
    assert not set(german) & set(english)


def test_old_and_new_entries_follow_a_rewording(olga, released_entries, monkeypatch):
    log_action(olga, Logged.ROUND_STARTED, number=2)
    old, new = released_entries[2], LoggedAction.objects.latest("pk")
    monkeypatch.setitem(log_wording._declared(), "ROUND_STARTED", "Began round %(number)s.")
    assert (str(old), str(new)) == ("Began round 1.", "Began round 2.")


def test_every_sentence_of_release_1_0_0_has_a_wording_that_its_values_can_fill():
    for sentence, code in MIGRATION.CODES.items():
        assert placeholders(log_wording._declared()[code]) <= placeholders(sentence)


def test_no_code_or_wording_is_declared_twice():
    declared = log_wording._declared()
    codes = [code for app in log_wording.LogWording.__subclasses__() for code in app.__members__]
    assert sorted(codes) == sorted(declared)


def test_an_unknown_code_is_shown_as_it_is(laptop):
    LoggedAction.objects.create(message="FROM_A_LATER_RELEASE", values={"number": 1})
    assert "FROM_A_LATER_RELEASE" in text(laptop.get("/organiser/log/"))
