"""People come late, leave, wander off and sign up twice. No table gets stuck."""

import random

import pytest
from django.utils import timezone

from club.members.models import Player
from club.nights import attendance
from club.nights.models import Attendance, Chair, NightMatch, NightTable, Round
from club.results import identity
from club.results.merging import Merge
from game.bots.baseline import baseline_move
from game.engine import play, view_of
from game.matches.lifecycle import abort_match, current_match, start_match
from game.matches.progress import progress_of
from game.matches.storing import NewMove, store_moves
from game.matches.timekeeping import mark_away
from game.models import Match, Seat
from game.runtime.presence import Audience, presence
from tests.nights.evening import Evening, occupants
from tests.standings.results import agreeing

pytestmark = pytest.mark.usefixtures("club_process")


def casual_match(player):
    stranger = Player.objects.create_user(f"Stranger {Player.objects.count()}")
    return start_match([player, stranger.pk])


def play_until_someone_is_out(match):
    while not any((before := progress_of(match)).state.places):
        state = before.state
        after = play(state, baseline_move(view_of(state, state.turn)))
        store_moves([NewMove.leading_to(after, match.pk, before, "person")])


def test_a_latecomer_plays_from_the_next_round():
    evening = Evening(3).start()
    late = evening.arrive("Late")
    assert "next round at the latest" in evening.page("/", late)
    assert "Fewer than two" in evening.tap("seat-waiting", round=1)
    evening.play_round()
    evening.wait(31)
    assert late in occupants(evening.deal())


def test_two_latecomers_can_be_given_a_table_at_once():
    evening = Evening(3).start()
    late = {evening.arrive("Late"), evening.arrive("Later")}
    evening.tap("seat-waiting", round=1)
    evening.tap("seat-waiting", round=1)
    assert [set(occupants(match)) for match in evening.live()] == [set(evening.players), late]


def test_a_stand_in_finishes_a_leavers_deal_and_the_rest_play_on():
    evening = Evening(4).start()
    match = evening.deal()
    match.seats.update(opened=True)
    leaver = occupants(match)[1]
    evening.tap("check-out", player=leaver)
    assert match.seats.get(player=leaver).away_since
    assert [each.size for each in evening.play_round()] == [4, 3, 3]
    assert evening.status(leaver) == "left"
    assert evening.points()[leaver] == (12 - 4 * evening.players.index(leaver)) / 4


@pytest.mark.parametrize("connected", [True, False])
def test_a_steward_cannot_put_a_stand_in_in_a_connected_opponents_seat(connected, monkeypatch):
    evening = Evening(1, playing_too=True).start()
    match, [opponent] = evening.deal(), evening.players
    match.seats.update(opened=True)
    monkeypatch.setattr(presence, "audience", lambda _: Audience({0, 1} if connected else set()))
    evening.tap("check-out", player=opponent)
    assert evening.status(opponent) == "left"
    assert (match.seats.get(player=opponent).away_since is None) == connected


def test_leaving_before_opening_the_deal_keeps_nobody_waiting():
    evening = Evening(3).start()
    evening.tap("check-out", player=evening.players[0])
    evening.wait(7)
    assert sorted(occupants(evening.deal())) == evening.players[1:]


def test_leaving_after_ones_last_card_costs_nothing():
    evening = Evening(2).start()
    evening.finish(evening.deal())
    evening.wait(7)
    Attendance.objects.filter(player=evening.players[0]).update(status="left")
    evening.play_round()
    assert evening.points()[evening.players[0]] == 12


def test_a_no_show_is_checked_out_and_the_others_play_on():
    evening = Evening(4).start()
    absent = evening.players[2]
    evening.no_show(evening.deal(), absent)
    assert evening.status(absent) == "no_show"
    assert "did not open your match" in evening.page("/", absent)
    evening.wait(7)
    assert [match.size for match in evening.play_round()] == [3, 3, 3]
    assert absent not in evening.points()


def test_a_no_show_who_checks_in_again_rejoins_the_table():
    evening = Evening(3).start()
    evening.no_show(evening.deal(), evening.players[0])
    evening.wait(7)
    evening.tap("check-in", player=evening.players[0])
    assert [match.size for match in evening.play_round()] == [2, 3, 3]
    assert evening.points()[evening.players[0]] == 8


def test_a_player_left_alone_gets_the_average():
    evening = Evening(4, table_size=2).start()
    alone, absent = occupants(evening.live()[0])
    evening.no_show(evening.live()[0], absent)
    evening.play_round()
    assert evening.points()[alone] == 6
    assert Round.objects.get().played


def test_a_round_that_nobody_played_is_not_used_up():
    evening = Evening(2, rounds_planned=1).start()
    evening.no_show(evening.deal(), *evening.players)
    evening.wait(600)
    assert evening.night.is_open
    evening.tap("check-in", player=evening.players)
    evening.wait(31)
    assert len(evening.play_round()) == 2
    assert list(evening.points().values()) == [12, 0]


def test_a_player_who_is_away_when_the_deal_ends_is_checked_out():
    evening = Evening(3).start()
    away = occupants(evening.deal())[1]
    mark_away(evening.deal().pk, 1)
    assert [match.size for match in evening.play_round()] == [3, 2]
    assert evening.status(away) == "away"


def test_a_deserted_deal_is_given_up():
    evening = Evening(2).start()
    match = evening.deal()
    mark_away(match.pk, 0)
    mark_away(match.pk, 1)
    evening.wait(170)
    assert evening.live()
    evening.wait(11)
    evening.wait(7)
    assert Match.objects.get().abort_reason == "abandoned"
    assert NightTable.objects.get().done


def test_whoever_went_out_of_a_deserted_deal_keeps_the_win():
    evening = Evening(4).start()
    match = evening.deal()
    match.seats.update(opened=True)
    play_until_someone_is_out(match)
    for seat in match.seats.filter(playing=True):
        evening.tap("check-out", player=seat.player_id)
    match.refresh_from_db()
    assert match.status == "finished"
    assert max(evening.points(), key=evening.points().get) == match.seats.get(place=1).player_id


def test_a_table_waits_for_a_casual_match_to_end():
    evening = Evening(3)
    casual = casual_match(evening.players[0])
    evening.start().wait(100)
    assert not evening.live()
    assert "In another match" in evening.page("/", evening.players[1])
    evening.finish(casual)
    assert evening.deal().size == 3


def test_a_long_casual_match_is_waited_for_only_once():
    evening = Evening(4)
    casual = casual_match(evening.players[0])
    evening.start().wait(181)
    evening.finish(evening.deal())
    evening.wait(7)
    assert evening.deal().size == 3
    evening.finish(casual)
    assert [match.size for match in evening.play_round()] == [3, 4, 4]


def test_a_casual_match_begun_between_deals_holds_the_table_until_the_steward_taps():
    evening = Evening(3).start()
    evening.finish(evening.deal())
    casual_match(evening.players[0])
    evening.wait(7)
    assert not evening.live()
    evening.tap("deal-now", table=NightTable.objects.get().pk)
    assert evening.deal().size == 2


def test_a_practice_match_gives_way():
    evening = Evening(2)
    practice = start_match([evening.players[0], "easy"])
    assert evening.start().deal() == current_match(evening.players[0]) != practice


def test_an_aborted_deal_is_dealt_again():
    evening = Evening(3).start()
    match = evening.deal()
    abort_match(match.pk, Match.AbortReason.ADMIN)
    evening.wait(0)
    evening.wait(7)
    assert occupants(evening.deal()) == occupants(match)
    assert len(evening.play_round()) == 3


def test_a_voided_deal_is_left_out_of_the_average_until_it_is_restored():
    evening = Evening(2).start()
    first = evening.deal()
    evening.play_round()
    for seat in first.seats.all():
        Seat.objects.filter(pk=seat.pk).update(place=3 - seat.place)
    Match.objects.filter(pk=first.pk).update(status="void")
    assert list(evening.points().values()) == [12, 0]
    Match.objects.filter(pk=first.pk).update(status="finished")
    assert list(evening.points().values()) == [6, 6]


def test_the_steward_can_close_a_table():
    evening = Evening(3).start()
    evening.finish(evening.deal())
    evening.wait(7)
    evening.tap("close-table", table=NightTable.objects.get().pk)
    assert not evening.live()
    assert list(evening.points().values()) == [12, 6, 0]


def test_a_suspended_player_is_checked_out_and_cannot_come_back():
    evening = Evening(3).start()
    player = Player.objects.get(pk=evening.players[0])
    identity.withdraw(player)
    assert not attendance.check_in(evening.night, player.pk)
    assert all(player.pk not in occupants(match) for match in evening.play_round()[1:])


def merge(kept, removed):
    agreeing(Merge(Player.objects.get(pk=kept), Player.objects.get(pk=removed)))


def test_merged_accounts_become_one_line_and_one_check_in():
    evening = Evening(2).start()
    evening.play_round()
    first = evening.players[0]
    evening.tap("check-out", player=first)
    second = evening.arrive("The same again")
    merge(first, second)
    assert evening.status(first) == "present"
    evening.wait(31)
    evening.play_round()
    assert evening.points()[first] == 24


def test_accounts_seated_at_two_tables_keep_one_chair():
    evening = Evening(6, table_size=3).start()
    one, other = evening.live()
    kept, removed = occupants(one)[0], occupants(other)[0]
    evening.finish(one)
    evening.no_show(other, removed)
    merge(kept, removed)
    assert Chair.objects.get(player=kept).table == NightMatch.objects.get(match=one).table
    evening.wait(7)
    assert sorted(match.size for match in evening.play_round()) == [2, 2, 3, 3]


@pytest.mark.parametrize("seed", range(6))
def test_a_night_of_random_mishaps_reaches_its_end(seed):
    rng = random.Random(seed)
    evening = Evening(rng.randint(2, 9), table_size=rng.randint(2, 4)).start()
    for _ in range(40):
        player, matches = rng.choice(evening.players), evening.live()
        match = rng.choice(matches) if matches else None
        mishap = rng.randrange(10)
        if mishap == 0:
            attendance.check_out(evening.night, player)
        elif mishap == 1:
            attendance.check_in(evening.night, player)
        elif mishap == 2 and not current_match(player):
            casual_match(player)
        elif mishap == 3 and match:
            evening.no_show(match, occupants(match)[-1])
        elif mishap == 4 and match:
            abort_match(match.pk, Match.AbortReason.ADMIN)
        elif mishap == 5 and match:
            match.seats.update(opened=True, away_since=timezone.now())
        elif match:
            evening.finish(match)
        evening.wait(rng.choice([0, 7, 200]))
    # The casual matches never end, so enough come for any pairing to seat two of them together.
    for number in range(len(evening.players) + 2):
        evening.arrive(f"Late {number}")
    for _ in range(12):
        evening.wait(200)
        evening.play_round()
    assert not evening.night.is_open
    assert all(0 <= points <= 24 for points in evening.points().values())
