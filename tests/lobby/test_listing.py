import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.matches.lifecycle import abort_match, resign_player, start_match
from game.models import Match
from game.runtime.presence import Audience, presence
from tests.lobby.club import Person, full_table

pytestmark = pytest.mark.postgresql

LIST = "/tables/list/"


def rendered(response):
    return "lobby/listing.html" in [template.name for template in response.templates]


def test_matches_without_a_table_are_listed_to_watch(anna, boris, cyril, client):
    night = start_match([anna.pk, boris.pk])
    practice = cyril.post("/practice/")
    listing = client.get("/").text
    assert night.get_absolute_url() in listing
    assert practice in listing


def test_everybody_gets_one_copy_with_nothing_personal_in_it(anna, boris, client):
    anna.open_table(2)
    first, second, third = (each.get(LIST) for each in (anna.client, boris.client, client))
    assert [rendered(each) for each in (first, second, third)] == [True, False, False]
    assert first.text == third.text
    assert "csrf" not in first.text
    assert rendered(client.get(LIST, headers={"Accept-Language": "de"}))
    assert not rendered(client.get(LIST))


def test_every_change_shows_at_once_even_if_no_news_arrives(anna, boris, cyril, monkeypatch):
    """The test's transaction never commits, so nothing is published here."""

    def shows(text):
        return text in anna.read(LIST)

    assert shows("Nobody is waiting")
    anna.open_table(2)
    assert shows("Anna’s table")
    anna.player.username = "<b>Anička</b>"
    anna.player.save()
    assert shows("&lt;b&gt;Anička&lt;/b&gt;’s table")
    match = start_match([boris.pk, cyril.pk, "easy"])
    assert shows(match.get_absolute_url())
    resign_player(boris.pk)
    assert shows("<s>Boris</s>")
    monkeypatch.setattr(presence, "audience", lambda match_id: Audience(watching=7))
    assert shows("7 watching")
    monkeypatch.setattr(presence, "online", frozenset([cyril.pk]))
    assert shows(f"/players/{cyril.pk}/")
    abort_match(match.pk, Match.AbortReason.ADMIN)
    assert not shows(match.get_absolute_url())


def test_the_home_page_takes_as_many_queries_for_ten_tables_as_for_two(anna):
    def queries_after_adding(numbers):
        for n in numbers:
            Person(f"Host {n}").open_table(3)
            full_table(Person(f"One {n}"), Person(f"Two {n}"))
        with CaptureQueriesContext(connection) as queries:
            assert rendered(anna.client.get("/"))
        return len(queries)

    anna.read("/")
    assert queries_after_adding([0]) == queries_after_adding([1, 2, 3, 4])
