"""Finding a deal on the night's page, and correcting or replacing it."""

import pytest

from club.members.models import Player
from club.nights.models import NightTable
from club.results.matches import CorrectMatch
from club.results.merging import Merge
from club.standings.models import Placing
from game.models import Match
from game.signals import housekeeping
from tests.nights.evening import Evening, places, seated
from tests.standings.results import agreeing, void

pytestmark = pytest.mark.usefixtures("club_process")


def test_a_corrected_deal_changes_the_page_that_links_to_it():
    evening = Evening(2, rounds_planned=1, real_cards=True).start()
    evening.enter_round()
    path, match = f"/nights/{evening.id}/?round=1", Match.objects.first()
    page = evening.page(path, evening.steward.pk)
    assert f"/organiser/matches/{match.pk}/correct/?next=" in page
    assert "24 ÷ 2" in page
    assert "/correct/" not in evening.page(path, evening.players[0])
    a, b = evening.players
    agreeing(CorrectMatch(match.pk, {a: 2, b: 1}), evening.steward)
    page = evening.page(path)
    assert page.count("12 ÷ 2") == 2
    assert "Shared place" in page


def test_the_league_follows_the_merge_of_an_account_that_only_had_a_bye():
    evening = Evening(4, rounds_planned=2, table_size=2, real_cards=True).start()
    twin, gone = seated(table := evening.open_tables()[0])
    evening.leave(table, gone, after=0)
    evening.tap("check-out", player=twin)
    evening.enter_round()
    kept = evening.arrive("Kept")
    evening.start(2).enter_round()
    assert not evening.night.is_open and evening.points()[kept] == 0
    accounts = (Player.objects.get(pk=each) for each in (kept, twin))
    agreeing(Merge(*accounts), Player.objects.create_superuser("Admin", "x"))
    housekeeping.send(None)
    assert evening.points()[kept] == 2 * Placing.objects.get(player=kept).score == 6


def test_an_admin_replaces_a_deal_that_was_played_on_phones():
    evening = Evening(3, rounds_planned=1).start()
    a, b, c = evening.players
    first, *_ = evening.play_round()
    table, replace = NightTable.objects.get(), f"/organiser/night/replace/{first.pk}/"
    assert "Only an admin" in evening.post(replace, places([c, b, a]))
    admin = Player.objects.create_superuser("Admin", "x").pk
    assert replace in evening.page(f"/nights/tables/{table.pk}/deals/1/", admin)
    evening.post(replace, places([c, b, a]), by=admin)
    assert "just been changed" in evening.post(replace, places([b, c, a]), by=admin)
    first.refresh_from_db()
    replacement = table.deals.first().match
    assert (first.status, replacement.kind) == ("void", "real_cards")
    assert replacement.ended_at == first.ended_at
    assert evening.points() == {a: 8, b: 6, c: 4}
    assert Placing.objects.get(player=c).score > 0
    assert f"It replaces match {first.pk}." in evening.page(f"/nights/{evening.id}/?round=1")
    again = evening.post(f"/organiser/matches/{first.pk}/undo-void/", {}, by=admin)
    assert "cannot count again" in again
    assert Match.objects.get(pk=first.pk).status == "void"


def test_a_steward_replaces_a_void_deal_while_the_table_plays_on():
    evening = Evening(2, rounds_planned=1, rated=False).start()
    a, b = evening.players
    evening.finish(first := evening.deal())
    void(first)
    evening.wait(7)
    evening.post(f"/organiser/night/replace/{first.pk}/", places([b, a]))
    assert len(evening.play_round()) == 1
    assert evening.points() == {a: 6, b: 6}
    assert Match.objects.last().kind == "real_unrated"


def test_a_table_that_leaves_one_by_one_scores_equal_play_equally():
    evening = Evening(4, real_cards=True).start()
    table = NightTable.objects.get()
    a, b, c, d = seated(table)
    evening.enter(table, 1, [a, b, c, d])
    evening.enter(table, 2, [d, c, b, a])
    for player in (c, a, d, b):
        evening.leave(table, player, after=2)
    assert evening.points() == dict.fromkeys([a, b, c, d], 6)
    for path in (f"/nights/{evening.id}/", "/tv/", "/nights/table/"):
        assert "Ahead on wins" in evening.page(path)


def test_ending_the_night_gives_nothing_for_unfinished_deals():
    evening = Evening(4, table_size=2).start()
    for match in evening.live():
        evening.finish(match)
    evening.wait(7)
    evening.tap("end")
    assert list(evening.points().values()) == [12, 12, 0, 0]


@pytest.mark.parametrize("closed", [False, True])
def test_a_round_that_was_cut_short_costs_no_league_points_but_leaving_does(closed):
    evening = Evening(6, table_size=3, real_cards=True).start()
    for table in evening.open_tables():
        for number in (1, 2, 3):
            evening.enter(table, number, dict.fromkeys(seated(table), 1))  # 6 points each.
    quick, slow = evening.start(2).open_tables()
    (a, b, c), (gone, d, e) = seated(quick), seated(slow)
    evening.enter(quick, 1, [a, b, c])
    evening.leave(slow, gone, after=0)
    if closed:
        evening.tap("close-table", table=slow.pk)
    evening.tap("end", unplayed=1)
    scores = dict(Placing.objects.values_list("player", "score"))
    scored = {a: 9, b: 6, c: 3, gone: 3, d: 6, e: 6}
    assert scores == (scored if closed else dict.fromkeys(scored, 6))
