"""What members and spectators are shown."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.members.models import Player
from club.nights.models import NightTable
from game.matches.lifecycle import start_match
from tests.nights.evening import Evening, browser_of

pytestmark = [pytest.mark.usefixtures("club_process"), pytest.mark.postgresql]


def test_without_a_night_the_panel_is_empty_but_live():
    panel = browser_of(None).get("/nights/panels/lobby/").text
    assert 'data-live="night' in panel
    assert "<h2" not in panel


def test_a_member_checks_in_and_out_with_one_tap_each():
    evening = Evening(0)
    player = Player.objects.create_user("Anna")
    phone = browser_of(player)
    assert 'action="/nights/check-in/"' in phone.get("/").text
    assert "You are checked in" in phone.post("/nights/check-in/", follow=True).text
    assert phone.post("/nights/check-out/", {"next": "//elsewhere.test/"}).url == "/"
    assert evening.status(player.pk) == "left"


def test_a_visitor_is_asked_to_sign_in():
    assert "Sign in to check in" in Evening(0).page("/")
    assert browser_of(None).post("/nights/check-in/").url == "/login/"


def test_a_tables_page_leads_to_its_deal_and_at_last_to_the_standings():
    evening = Evening(2).start()
    path, visitor = NightTable.objects.get().get_absolute_url(), browser_of(None)
    assert visitor.get(path).url == evening.deal().get_absolute_url()
    evening.finish(evening.deal())
    assert "next deal" in evening.page(path)
    evening.wait(7)
    evening.play_round()
    assert visitor.get(path).url == f"/nights/{evening.id}/"


def test_a_finished_deal_links_to_the_next_and_takes_no_reader_away():
    evening = Evening(2).start()
    first = evening.deal().pk
    panel = f"/tables/after/{first}/"
    evening.finish(evening.deal())
    assert "Deal 2 of 2 starts in a few seconds" in evening.page(panel, evening.players[0])
    evening.wait(7)
    assert f'href="{evening.deal().get_absolute_url()}"' in evening.page(panel)
    assert "data-go" not in evening.page(panel)


def test_a_casual_match_shows_nothing_of_the_night():
    evening = Evening(2)
    match = start_match(evening.players)
    evening.finish(match)
    assert "Round" not in evening.page(f"/matches/{match.pk}/table/")


def test_a_finished_night_is_listed_with_its_podium_and_durak():
    evening = Evening(3, rounds_planned=1)
    evening.arrive("<b>Zed</b>")
    evening.start().play_round()
    for path in (f"/nights/{evening.id}/", "/tv/", "/organiser/night/"):
        podium, durak = evening.page(path, evening.steward.pk).split("Durak of the night")
        assert "Player 2" in podium
        assert "&lt;b&gt;Zed&lt;/b&gt;" in durak
        assert "Last in 4 deals" in durak
    assert '<td class="num">4</td><td class="num">1</td>' in evening.page("/nights/")


def test_in_a_crowd_a_phone_shows_the_leaders_and_its_own_line():
    evening = Evening(40, full_rotation=False).start()
    evening.play_round()
    last = list(evening.points())[-1]
    page = evening.page(f"/nights/{evening.id}/", last)
    assert page.count('<a class="name"') == 21
    assert 'class="mine"' in page
    assert evening.page(f"/nights/{evening.id}/?all").count('<a class="name"') == 40


def test_queries_do_not_grow_with_the_number_of_tables():
    evening = Evening(8).start()
    evening.finish(evening.live()[0])

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for path in (f"/nights/{evening.id}/", "/organiser/night/"):
                evening.client.get(path)
        return len(captured)

    few = queries()
    for number in range(24):
        evening.arrive(f"Late {number}")
    evening.tap("seat-waiting", round=1)
    assert queries() == few
