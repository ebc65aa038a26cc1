"""A match that one of its players never opened changes no rating, however it ends."""

import pytest

from club.results import identity
from club.standings.models import Standing
from game.matches.lifecycle import current_match, resign_player, start_match
from game.matches.timekeeping import mark_opened
from game.models import Match
from lobby.housekeeping import free_lapsed_chairs
from tests.lobby.club import Person, full_table, match_at, seated
from tests.nights.evening import Evening


def open_match(match, *people):
    seats = match.seats.filter(player__in=[each.pk for each in people])
    mark_opened({match.pk: {seat.number for seat in seats}})


def assert_finished_unrated(match):
    match.refresh_from_db()
    assert (match.status, match.kind) == ("finished", "friendly")
    assert not Standing.objects.exists()


@pytest.mark.parametrize("size", [2, 3, 4])
def test_resigning_gives_the_absent_no_rated_win(anna, size):
    waiting = [Person(f"Waiting {n}") for n in range(size - 1)]
    open_match(match := match_at(full_table(anna, *waiting)), *waiting)
    for each in waiting:
        resign_player(each.pk)
    assert_finished_unrated(match)
    assert "Not rated. Never opened the match: Anna." in anna.read(match.get_absolute_url())


@pytest.mark.parametrize("suspended", ["absent", "waiting"])
def test_nor_does_a_suspension_change_a_rating(anna, boris, suspended):
    open_match(match := match_at(full_table(anna, boris)), boris)
    identity.withdraw({"absent": anna, "waiting": boris}[suspended].player)
    assert_finished_unrated(match)


def test_the_others_play_on_unrated_once_the_absent_one_is_suspended(anna, boris, cyril):
    open_match(match := match_at(full_table(anna, boris, cyril)), boris, cyril)
    identity.withdraw(anna.player)
    assert current_match(boris.pk).kind == "friendly"
    resign_player(boris.pk)
    assert_finished_unrated(match)


def test_nor_does_a_nights_deal(club_process):
    evening = Evening(2).start()
    match, waiting = evening.deal(), evening.players[0]
    match.seats.filter(player=waiting).update(opened=True)
    assert "/leave/" not in evening.page(match.get_absolute_url(), waiting)
    resign_player(waiting)
    assert_finished_unrated(match)


def test_a_match_is_rated_if_its_latecomer_does_come(anna, boris, cyril):
    open_match(match := match_at(full_table(anna, boris, cyril)), boris, cyril)
    resign_player(cyril.pk)
    open_match(match, anna)
    resign_player(boris.pk)
    assert Standing.objects.count() == 3
    assert "never opened" not in anna.read(match.get_absolute_url())


def test_whoever_waits_can_leave_and_that_costs_nobody_anything(anna, boris, cyril):
    open_match(match := match_at(table := full_table(anna, boris, cyril)), boris, cyril)
    button = f'action="/tables/{table.pk}/leave/"'
    for path in (match.get_absolute_url(), f"/matches/{match.pk}/table/"):
        assert button in boris.read(path)
        assert button not in Person(f"Watcher {len(path)}").read(path)
    assert boris.at(table, "leave") == "/"
    match.refresh_from_db()
    assert (match.status, match.abort_reason) == ("aborted", Match.AbortReason.UNOPENED)
    assert "Aborted by Boris." in cyril.read(match.get_absolute_url())
    free_lapsed_chairs()
    assert seated(table) == ["Anna", "Cyril"]
    assert not Standing.objects.exists()


def test_nobody_can_leave_once_all_have_come_and_nobody_who_is_out_cancels(anna, boris, cyril):
    open_match(match := match_at(table := full_table(anna, boris, cyril)), boris, cyril)
    resign_player(cyril.pk)
    cyril.at(table, "leave")
    open_match(match, anna)
    boris.at(table, "leave")
    assert "still in a match" in boris.told
    assert match_at(table).is_live


def test_the_lobby_does_not_advise_resigning_to_someone_who_waits(anna, boris):
    open_match(start_match([anna.pk, boris.pk]), anna)
    anna.play_people()
    assert "still waiting for a player" in anna.told
    assert "resign" not in anna.told
