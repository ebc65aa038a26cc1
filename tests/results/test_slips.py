"""A table with real cards is a record of the past: it waits for its slip, whoever has left."""

import pytest

from club.nights.models import Night, NightTable
from club.nights.scores import standings_of
from game.models import Match
from harness.nights import DEFAULTS
from tests.nights.evening import Evening, seated
from tests.standings.results import board

pytestmark = pytest.mark.usefixtures("club_process")
HOUR = 3600


def paper(players, **settings):
    return Evening(players, real_cards=True, **{"rounds_planned": 1} | settings).start()


@pytest.mark.parametrize("checked_out_by", ["steward", "member"])
@pytest.mark.parametrize("size", [2, 4])
def test_a_check_out_before_the_slip_is_typed_costs_no_deal(size, checked_out_by):
    evening = paper(size)
    [table] = evening.open_tables()
    *others, last = seated(table)
    if checked_out_by == "member":
        evening.post("/nights/check-out/", {}, by=last)
    else:
        assert "How many of table 1’s deals" in evening.tap("check-out", player=last)
    evening.wait(600)
    evening.enter(table, 1, [*others, last])
    for number in range(2, size + 1):
        assert evening.night.is_open
        evening.enter(table, number, [last, *others])
    assert not evening.night.is_open
    assert evening.points()[last] == {2: 6, 4: 9}[size]


@pytest.mark.parametrize(("after", "boxes", "crossed"), [(4, 16, 0), (2, 12, 1), (0, 9, 0)])
def test_the_sheet_follows_how_many_deals_a_leaver_played(after, boxes, crossed):
    evening = paper(4)
    [table] = evening.open_tables()
    assert "How many of table" not in evening.leave(table, seated(table)[-1], after)
    sheet = evening.page(f"/nights/{evening.id}/sheet/1/")
    assert (sheet.count("<td"), sheet.count("×")) == (boxes, crossed)


def test_a_leaver_cannot_have_played_fewer_deals_than_were_typed_and_may_come_back():
    evening = paper(3)
    [table] = evening.open_tables()
    a, b, c = seated(table)
    evening.enter(table, 1, [a, b, c])
    assert "Deal 1 was entered with" in evening.leave(table, c, after=0)
    evening.leave(table, c, after=1)
    evening.tap("check-in", player=c)
    evening.enter(table, 2, [a, b, c])
    assert evening.open_tables() == [table]


@pytest.mark.parametrize("played", [True, False])
def test_a_finalist_keeps_the_chair_unless_a_steward_says_that_they_did_not_play(played):
    evening = paper(3, final_size=2, full_rotation="")
    evening.enter_round()
    a, b, c = evening.players
    [final] = evening.start(2).open_tables()
    evening.tap("check-out", player=a)
    evening.wait(600)
    assert set(seated(final)) == {a, b}
    evening.tap("deals-played", table=final.pk, player=a, deals=4 * played)
    assert set(seated(final)) == ({a, b} if played else {b, c})


def test_a_paper_night_waits_for_its_slips_and_then_seats_nobody_unasked():
    evening = paper(4, rounds_planned=2)
    evening.wait(14 * HOUR)
    assert "was left open" in evening.page("/organiser/", evening.steward.pk)
    assert "No night is open" in evening.post("/nights/check-in/", {}, by=evening.players[0])
    assert "Player 0" not in evening.page("/tv/stage/")
    evening.enter_round()
    evening.wait(60)
    assert evening.night.is_open and not evening.open_tables()
    assert list(evening.points().values()) == [12, 8, 4, 0]
    evening.wait(14 * HOUR)
    assert evening.night.is_open


def test_a_night_that_was_left_open_is_finished_for_the_next_and_its_slips_typed_later():
    evening = paper(4, table_size=2)
    first, second = evening.open_tables()
    evening.wait(7 * 24 * HOUR)
    page = evening.post("/organiser/night/", DEFAULTS)
    assert all(
        text in page for text in ("is still open", "type the slips later", "Discard the night")
    )
    evening.tap("end")
    evening.post("/organiser/night/", DEFAULTS)
    assert Night.current().pk != evening.id
    for number in (1, 2):
        evening.enter(first, number, seated(first))
    assert standings_of(evening.night).unsettled == "slip_missing" and evening.points() == {}
    evening.enter(second, 1, seated(second))
    assert "a table’s slip is missing" in evening.page(f"/nights/{evening.id}/")
    evening.tap("close-table", table=second.pk)
    assert not standings_of(evening.night).unsettled
    assert list(evening.points().values()) == [12, 12, 0, 0]


def test_only_a_night_that_was_left_open_or_has_no_results_is_discarded():
    evening = paper(2)
    evening.enter(NightTable.objects.get(), 1, evening.players)
    assert "cannot be discarded" in evening.tap("discard")
    evening.wait(14 * HOUR)
    assert "The night is discarded" in evening.tap("discard")
    assert not Night.objects.exists() and board() == {}
    assert Match.objects.get().status == "aborted"


def test_a_cut_round_counts_only_if_every_table_has_finished_a_deal_and_says_so_first():
    evening = Evening(8).start()
    evening.play_round()
    evening.wait(31)
    after_one_round = evening.points()
    quick, slow = evening.live()
    evening.finish(quick)
    assert "Round 2 will not count" in evening.page("/organiser/night/", evening.steward.pk)
    evening.tap("end")
    assert evening.points() == after_one_round
    assert "This round does not count" in evening.page(f"/nights/{evening.id}/?round=2")
    rated = board()
    evening.finish(slow)
    assert board() == rated and Match.objects.get(pk=slow.pk).kind == "friendly"


def test_a_cut_round_in_which_every_table_has_finished_a_deal_counts():
    evening = Evening(4, table_size=2).start()
    for match in evening.live():
        evening.finish(match)
    assert "Round 1 will count" in evening.page("/organiser/night/", evening.steward.pk)
    evening.tap("end")
    assert list(evening.points().values()) == [12, 12, 0, 0]
