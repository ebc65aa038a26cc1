"""A time limit for rounds."""

from datetime import timedelta

import pytest

from club.nights.models import Round
from game.matches import timekeeping
from tests.nights.evening import Evening, seated

pytestmark = pytest.mark.usefixtures("club_process")


def minutes_left():
    return round(Round.objects.get(ended_at=None).seconds_left / 60)


def test_the_deal_in_progress_is_the_tables_last():
    evening = Evening(4, round_minutes=10, automatic=False).start()
    evening.finish(evening.deal())
    evening.wait(7)
    evening.wait(600)
    for path in ("/tv/", "/", f"/nights/{evening.id}/"):
        assert 'data-seconds="0"' in evening.page(path, evening.players[0])
    evening.finish(evening.deal())
    evening.wait(7)
    assert not evening.live() and not evening.open_tables()
    assert sorted(evening.points().values()) == [0, 4, 8, 12]
    evening.start(2)
    assert minutes_left() == 10


def test_it_holds_while_the_clocks_are_paused():
    evening = Evening(4, round_minutes=10).start()
    evening.wait(120)
    evening.post("/organiser/clocks/pause/", {})
    evening.wait(3000)
    assert minutes_left() == 8 and "data-held" in evening.page("/tv/")
    evening.post("/organiser/clocks/restart/", {})
    evening.wait(60)
    assert minutes_left() == 7


@pytest.mark.parametrize(("real_cards", "left"), [(False, 10), (True, 5)])
def test_a_stopped_server_takes_no_time_from_phones(club_process, real_cards, left):
    Evening(4, round_minutes=10, real_cards=real_cards).start()
    timekeeping.beat("one", False, timedelta())
    club_process.offsets[0] += 300
    timekeeping.beat("another", False, timedelta())
    assert minutes_left() == left


@pytest.mark.parametrize("hours", [2, -2])
def test_setting_the_laptops_clock_changes_nothing(club_process, hours):
    Evening(4, round_minutes=10).start()
    timekeeping.beat("one", False, timedelta())
    club_process.offsets[1] += hours * 3600
    timekeeping.beat("one", False, timedelta(hours=hours))
    assert minutes_left() == 10


def test_real_cards_type_every_deal_that_they_played_in_time():
    evening = Evening(4, round_minutes=10, real_cards=True, automatic=False).start()
    [table] = evening.open_tables()
    evening.wait(700)
    for number in (1, 2, 3):
        evening.enter(table, number, seated(table))
    assert table.deals.count() == 3 and evening.open_tables()
    assert 'name="is_all" checked' in evening.page(
        f"/nights/tables/{table.pk}/slip/", evening.steward.pk
    )
