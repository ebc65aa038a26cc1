"""The course of a night, and what the steward can change about it."""

from datetime import datetime

import pytest

from club.members.models import Player
from club.nights.housekeeping import advance
from club.nights.models import Attendance, Night, NightMatch, NightTable, Round
from club.nights.scores import standings_of
from club.organiser.views.night import ACTIONS
from club.site.models import Club, LoggedAction
from game.matches.timekeeping import pause_clocks
from game.models import Match
from game.runtime.presence import Audience, presence
from game.runtime.waits import waits
from lobby.models import Table
from lobby.seating import open_table
from tests.nights.evening import DEFAULTS, Evening, browser_of, occupants

pytestmark = pytest.mark.usefixtures("club_process")


def test_a_round_is_a_rotation_in_which_everyone_starts_once():
    evening = Evening(7).start()
    matches = evening.play_round()
    assert sorted(occupants(match)[0] for match in matches) == evening.players
    assert {(match.kind, match.clock_seconds) for match in matches} == {("rated", 90)}
    assert sum(evening.points().values()) == 6 * 7


def test_a_round_can_be_one_friendly_deal():
    evening = Evening(4, full_rotation=False, rated=False, clock_seconds=20).start()
    [match] = evening.play_round()
    assert (match.kind, match.clock_seconds) == ("friendly", 20)


def test_players_see_the_result_before_the_next_deal():
    evening = Evening(2).start()
    evening.finish(evening.deal())
    assert not evening.live()
    evening.wait(7)
    assert evening.deal()


def test_later_rounds_start_by_themselves_and_the_last_ends_the_night():
    evening = Evening(3)
    evening.wait(600)
    assert not evening.live()
    evening.start().play_round()
    assert not evening.live()
    evening.wait(31)
    assert len(evening.play_round()) == 3
    assert not evening.night.is_open
    assert list(evening.points().values()) == [24, 12, 0]


def test_rounds_can_wait_for_a_tap():
    evening = Evening(2).start()
    evening.tap("automatic", automatic=0)
    evening.play_round()
    evening.wait(600)
    assert not evening.live()
    assert evening.start(2).live()


def test_nothing_is_dealt_while_the_clocks_are_paused():
    evening = Evening(2).start()
    pause_clocks(True)
    evening.finish(evening.deal())
    evening.wait(600)
    assert not evening.live()
    pause_clocks(False)
    evening.wait(0)
    assert evening.live()


def test_later_rounds_can_group_by_standing():
    evening = Evening(8, table_size=2, by_standing=True).start()
    evening.play_round()
    before = evening.points()
    evening.wait(31)
    groups = [{before[player] for player in occupants(match)} for match in evening.live()]
    assert groups == [{12}, {12}, {0}, {0}]


def test_a_round_needs_two_players():
    evening = Evening(1)
    assert "at least two players" in evening.tap("start", round=1)
    assert not Round.objects.exists()


def test_the_next_round_waits_until_two_are_present():
    evening = Evening(2).start()
    evening.play_round()
    evening.tap("check-out", player=evening.players[0])
    evening.wait(600)
    assert not evening.live()
    evening.arrive("Late")
    evening.wait(31)
    assert evening.live()


def test_double_taps_do_everything_once():
    evening = Evening(4).start()
    assert "already started" in evening.tap("start", round=1)
    assert "already started" in evening.tap("start", round=2)
    evening.tap("rounds", rounds=3)
    evening.tap("rounds", rounds=3)
    again = evening.client.post("/organiser/night/", DEFAULTS, follow=True)
    assert "is still open" in again.text
    assert (NightMatch.objects.count(), evening.night.rounds_planned) == (1, 3)
    assert LoggedAction.objects.count() == 3


def test_a_night_can_end_after_this_round_and_still_get_another():
    evening = Evening(2, rounds_planned=5).start()
    evening.tap("rounds", rounds=1)
    evening.play_round()
    assert not evening.night.is_open
    evening.tap("rounds", rounds=2)
    evening.wait(600)
    assert evening.night.is_open
    assert not evening.live()
    evening.start(2).play_round()
    assert max(evening.points().values()) == 24


def test_ending_now_counts_finished_deals_and_lets_the_rest_be_played_out():
    evening = Evening(3).start()
    evening.finish(evening.deal())
    evening.wait(7)
    unfinished = evening.deal()
    evening.tap("end")
    assert Match.objects.get(pk=unfinished.pk).is_live
    evening.finish(unfinished)
    evening.wait(600)
    assert not Match.objects.filter(status="live").exists()
    assert [row.wins for row in standings_of(evening.night).rows] == [1, 0, 0]
    assert "That night is over" in evening.tap("end")


def test_a_night_without_results_leaves_no_trace():
    Evening(2).start().tap("end")
    assert not Night.objects.exists()


def test_starting_a_round_deals_its_first_matches_without_housekeeping():
    evening = Evening(23)
    evening.client.post(f"/organiser/night/{evening.id}/start/", {"round": 1})
    assert sum(match.size for match in evening.live()) == 23


def test_a_forgotten_night_ends_by_itself():
    evening = Evening(2, automatic=False).start()
    evening.play_round()
    evening.wait(11 * 3600)
    assert evening.night.is_open
    evening.wait(2 * 3600)
    assert not evening.night.is_open
    assert Night.tonight() is None


def test_a_night_goes_on_if_its_players_are_back_after_a_restart_days_later(monkeypatch):
    evening = Evening(2).start()
    monkeypatch.setattr(waits, "unbroken_for", lambda seconds: False)
    evening.wait(3 * 24 * 3600)
    assert evening.night.is_open
    monkeypatch.undo()
    monkeypatch.setattr(presence, "audience", lambda match_id: Audience(frozenset({0, 1})))
    evening.wait(60)
    monkeypatch.undo()
    evening.wait(60)
    assert evening.night.is_open


@pytest.mark.parametrize("paused", [False, True])
def test_a_night_that_was_switched_off_in_mid_round_does_not_go_on_next_week(paused):
    evening = Evening(2).start()
    evening.finish(evening.deal())
    evening.wait(7)
    assert evening.deal()
    pause_clocks(paused)
    evening.wait(7 * 24 * 3600)
    assert Night.tonight() is None
    assert sorted(evening.points().values()) == [0, 12]


@pytest.mark.parametrize(
    ("opened", "now", "lapses"),
    [
        ("03-06 19:00", "03-07 08:00", True),
        ("03-06 19:00", "03-13 19:00", True),
        ("03-06 07:00", "03-07 01:00", False),
        ("03-06 05:00", "03-06 07:00", False),
    ],
)
def test_a_night_that_is_never_started_lapses_with_its_evening(club_process, opened, now, lapses):
    Club.objects.create(pk=1, time_zone="Europe/Prague")
    club_process.set_clock(datetime.fromisoformat(f"2026-{opened}+01:00"))
    evening = Evening(2)
    club_process.set_clock(datetime.fromisoformat(f"2026-{now}+01:00"))
    evening.arrive("Early bird")
    advance()
    assert (Night.objects.count(), Attendance.objects.count()) == ((0, 0) if lapses else (1, 3))


def test_being_dealt_in_frees_a_chair_in_the_lobby():
    evening = Evening(2)
    open_table(evening.players[0], 3)
    evening.start()
    assert not Table.objects.exists()


def test_every_action_of_a_steward_is_logged():
    evening = Evening(2)
    pause_clocks(True)
    evening.start()
    table = NightTable.objects.get().pk
    late = [Player.objects.create_user(name).pk for name in ("Late", "Later")]
    latest = evening.arrive("Latest")
    evening.arrive("Last")
    taps = {
        "deal-now": {"table": table},
        "free-chair": {"table": table, "player": latest},
        "check-in": {"player": late[0]},
        "seat-waiting": {"round": 1},
        "swap": {"player": [latest, late[0]]},
        "cards": {"real_cards": 1},
        "rename": {"name": "Cup"},
        "check-out": {"player": late[0]},
        "deals-played": {"table": table, "player": late[0], "deals": 4},
        "rounds": {"rounds": 4},
        "automatic": {"automatic": 0},
        "settings": {"name": "Cup", "table_size": 2, "clock_seconds": 0},
        "close-table": {"table": table},
        "end": {},
        "discard": {},
    }
    assert {"start", *taps} == {"rename", *ACTIONS}
    for count, (action, fields) in enumerate(taps.items(), 3):
        evening.tap(action, **fields)
        assert LoggedAction.objects.filter(actor=evening.steward).count() == count, action
    assert "Checked Late in." in map(str, LoggedAction.objects.all())


def test_members_cannot_run_the_night():
    evening = Evening(2)
    member = browser_of(Player.objects.get(pk=evening.players[0]))
    assert member.get("/organiser/night/").status_code == 403
    for action in (*ACTIONS, "rename", "wrong-person"):
        assert member.post(f"/organiser/night/{evening.id}/{action}/").status_code == 403


@pytest.mark.parametrize("value", ["", "x", "²", "-1", "9" * 40, "999999"])
def test_bad_values_change_nothing(value):
    evening = Evening(2)
    for action in {*ACTIONS, "wrong-person"} - {"end", "automatic"}:
        fields = dict.fromkeys(["round", "rounds", "table", "player"], value)
        assert evening.client.post(f"/organiser/night/{evening.id}/{action}/", fields).url
    assert LoggedAction.objects.count() == 1


def test_housekeeping_is_cheap_when_nothing_is_due(django_assert_max_num_queries):
    with django_assert_max_num_queries(1):
        advance()
    Evening(30).start()
    with django_assert_max_num_queries(7):
        advance()
