"""Which scene the wall chooses, and the steward's pin."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.members.models import Player
from club.nights.models import Night, NightTable
from club.wall import miniatures, stage
from club.wall.models import Pin
from game.engine import start, view_of
from game.matches.lifecycle import start_match
from game.matches.progress import deal_of
from game.matches.timekeeping import pause_clocks
from game.models import Move
from lobby import seating
from tests.nights.evening import Evening, browser_of, seated
from tests.support.markup import one_line

STEER = "/organiser/wall/"
pytestmark = pytest.mark.usefixtures("club_process")


@pytest.fixture(autouse=True)
def no_copy_from_another_test(monkeypatch):
    monkeypatch.setattr(miniatures, "_shared", miniatures.Shared())


def wall():
    return one_line(browser_of(None).get("/tv/stage/").text)


def scene():
    """With the match that is featured, if one is."""
    name, match = re.search(r'data-scene="(\w+)"(?:[^>]*data-match="(\d+)")?', wall()).groups()
    return (name, int(match)) if match else name


def lead(match):
    move = view_of(start(deal_of(match)), 0).legal[0]
    Move.objects.create(match=match, number=1, text=str(move), at=timezone.now())


def test_it_follows_a_night_from_the_first_guest_to_the_prizes():
    evening = Evening(4, table_size=2, rounds_planned=1, final_size=2, automatic="")
    assert scene() == "arriving"
    assert "Player 3" in wall()
    one, other = evening.start().live()
    lead(one)
    evening.wait(31)
    assert scene() == "seating"
    lead(other)
    assert scene() == "play"
    evening.play_round()
    assert scene() == "standings"
    assert "In the final:" in wall()
    assert wall().count("<b>1</b>") == 2

    evening.start(2)
    for _ in range(2):
        deal = evening.deal()
        assert scene() == ("table", deal.pk)
        evening.finish(deal)
        assert scene() == ("table", deal.pk)
        evening.wait(7)
    start_match([evening.players[0], "easy"])
    assert scene() == "prizes"
    Night.objects.update(ended_at=F("ended_at") - timedelta(minutes=16))
    assert scene() == "play"


def test_real_cards_show_who_starts_and_then_the_points():
    evening = Evening(4, table_size=2, real_cards=True).start()
    table = evening.open_tables()[0]
    first, second = (Player.objects.get(pk=each) for each in seated(table))
    evening.wait(60)
    assert scene() == "seating"
    assert re.search(f'"starts"><span[^>]*>{first}<', wall())
    evening.wait(61)
    assert scene() == "play"
    evening.enter(table, 1, [first.pk, second.pk])
    assert f"{first}</span><strong>6</strong>" in wall()
    evening.post(STEER, {"show": f"table:{table.pk}"})
    assert scene() == "table"
    assert f"{first}</span><span>12</span>" in wall()


def test_a_pinned_table_is_followed_until_its_round_ends():
    evening = Evening(4, table_size=2, automatic="").start()
    table = evening.open_tables()[1]
    assert "Pinned: Table 2" in evening.post(STEER, {"show": f"table:{table.pk}"})
    for _ in range(2):
        assert scene() == ("table", table.deals.last().match_id)
        for match in evening.live():
            evening.finish(match)
        evening.wait(7)
    assert scene() == "standings"
    assert "cannot show that now" in evening.post(STEER, {"show": f"table:{table.pk}"})


def test_a_pinned_scene_stays_until_it_is_taken_away_or_its_evening_is_over():
    evening = Evening(4, table_size=2)
    evening.post(STEER, {"show": "arriving"})
    evening.start()
    assert scene() == "arriving"
    member = browser_of(Player.objects.get(pk=evening.players[0]))
    assert member.post(STEER, {"show": ""}).status_code == 403
    evening.post(STEER, {"show": ""})
    assert scene() == "seating"
    evening.post(STEER, {"show": "play"})
    Pin.objects.update(at=F("at") - timedelta(hours=13))
    assert scene() == "seating"
    evening.play_round()
    evening.post(STEER, {"show": "standings"})
    evening.tap("end")
    assert scene() == "standings"
    Night.objects.create()
    assert not Pin.during(Night.tonight())


def test_pinned_standings_count_the_tables_that_play_until_none_does():
    evening = Evening(4, table_size=2).start()
    evening.finish(evening.live()[0])
    evening.post(STEER, {"show": "standings"})
    assert "2 tables are still playing." in wall()
    NightTable.objects.update(done=True)  # Housekeeping ends the round a moment later.
    assert "All the tables have finished." in wall()


def test_a_casual_table_can_be_pinned():
    host, guest = (Player.objects.create_user(name, is_staff=True) for name in ("Anna", "Boris"))
    table = seating.open_table(host.pk, 2)
    seating.sit(table.pk, guest.pk)
    table.refresh_from_db()
    assert scene() == "play"
    browser_of(host).post(STEER, {"show": f"casual:{table.pk}"})
    assert scene() == ("table", table.match_id)


def test_a_crowd_takes_more_pages_but_no_more_queries(monkeypatch):
    def pages(count):
        for number in range(count):
            monkeypatch.setattr(stage, "time", SimpleNamespace(time=lambda n=number: 10 * n))
            yield re.findall(r'data-whole="((?:Player|Late) \d+)"', wall())

    def queries():
        evening.post(STEER, {"show": "play"})
        with CaptureQueriesContext(connection) as captured:
            wall()
        return len(captured)

    evening = Evening(8).start()
    queries()
    pause_clocks(True)  # Every match is then worked out afresh, as after a move.
    pause_clocks(False)
    few = queries()
    for number in range(64):
        evening.arrive(f"Late {number}")
    evening.tap("seat-waiting", round=1)
    assert queries() <= few
    for choice in ("arriving", "seating", "play"):
        evening.post(STEER, {"show": choice})
        first, second = pages(2)
        assert len(first) == len(second) == 36
        assert len({*first, *second}) == 72
