"""Which parts of whose page are fetched again when one player goes out, and when all have."""

import re

import pytest

from club.members.models import Player
from game.matches.lifecycle import resign_player, start_match
from game.runtime import news
from tests.nights.evening import Evening, browser_of

pytestmark = pytest.mark.usefixtures("club_process")


@pytest.fixture
def told(monkeypatch):
    topics = set()
    monkeypatch.setattr(news, "changed", lambda *names: topics.update(names))
    return topics


def regions_of(match, player):
    browser = browser_of(Player.objects.filter(pk=player).first())
    page = browser.get(match.get_absolute_url()).text
    return dict(re.findall(r'id="([^"]*)"[^<>]*data-live="([^"]*)"', page))


def refreshed(regions, told):
    return {name for name, topics in regions.items() if told & set(topics.split())}


def test_at_a_night_only_the_page_of_whoever_goes_out_asks_again(told):
    evening = Evening(3).start()
    match, (first, second, _) = evening.deal(), evening.players
    match.seats.update(opened=True)
    pages = [regions_of(match, player) for player in (first, second, None)]
    assert "Standings" not in evening.page(f"/matches/{match.pk}/table/", first)

    told.clear()
    resign_player(first)
    assert [refreshed(page, told) for page in pages] == [{"outcome"}, set(), set()]
    assert "still playing" in evening.page(f"/matches/{match.pk}/table/", first)

    told.clear()
    resign_player(second)
    assert all("outcome" in refreshed(page, told) for page in pages)


def test_whoever_goes_out_of_practice_is_offered_another_while_the_computers_play_on(told):
    anna = Player.objects.create_user("Anna").pk
    page = regions_of(match := start_match([anna, "easy", "easy"]), anna)
    told.clear()
    resign_player(anna)
    assert refreshed(page, told) == {"outcome"}
    assert "Play again" in browser_of(Player.objects.get()).get(f"/matches/{match.pk}/table/").text
