import pytest

from game.matches.lifecycle import abort_match, start_match
from game.models import Match, Seat
from game.runtime.presence import Presence, Report, presence
from game.runtime.waits import steady
from game.signals import housekeeping
from lobby.housekeeping import free_lapsed_chairs
from lobby.models import Chair, Table
from tests.lobby.club import ago, finish, full_table, match_at, seated


def go_offline(monkeypatch, *, seen, sat):
    monkeypatch.setattr(presence, "offline_for", lambda player_id: seen)
    Chair.objects.update(taken_at=ago(sat))


@pytest.mark.parametrize(
    ("seen", "sat", "keeps"), [(100, 900, True), (900, 100, True), (125, 125, False)]
)
def test_a_chair_lasts_two_minutes_from_sitting_or_being_online(
    anna, monkeypatch, seen, sat, keeps
):
    anna.open_table(2)
    go_offline(monkeypatch, seen=seen, sat=sat)
    free_lapsed_chairs()
    assert Table.objects.exists() == keeps
    assert ("because you were offline" in anna.read("/")) != keeps


def test_an_open_page_keeps_a_chair_and_a_closed_one_loses_it(anna, boris, monkeypatch):
    kept, lost = anna.open_table(2), boris.open_table(2)
    Chair.objects.update(taken_at=ago(900))
    for name, value in vars(Presence()).items():
        monkeypatch.setattr(presence, name, value)
    began = steady()
    for seconds in range(0, 126, 2):
        monkeypatch.setattr("game.runtime.presence.steady", lambda now=began + seconds: now)
        presence.merge(Report(frozenset([anna.pk] if seconds else [anna.pk, boris.pk]), {}))
    housekeeping.send(None)
    assert [anna.client.get(t.get_absolute_url()).status_code for t in (kept, lost)] == [200, 404]


def test_a_player_in_a_match_keeps_the_chair_however_long_they_are_away(anna, boris, monkeypatch):
    table = full_table(anna, boris)
    go_offline(monkeypatch, seen=900, sat=900)
    free_lapsed_chairs()
    assert seated(table) == ["Anna", "Boris"]


def test_whoever_never_opened_the_match_loses_the_chair(anna, boris):
    table = full_table(anna, boris)
    Seat.objects.filter(player_id=boris.pk).update(opened=True)
    abort_match(match_at(table).pk, Match.AbortReason.UNOPENED)
    free_lapsed_chairs()
    assert not match_at(table).is_live
    assert (table.host_id, seated(table)) == (boris.pk, ["Boris"])
    assert "did not open the match in time" in anna.read("/")


def test_a_rematch_that_is_never_answered_reopens_the_chair(anna, boris, online):
    table = full_table(anna, boris)
    finish(table)
    boris.at(table, "sit")
    Match.objects.update(ended_at=ago(590))
    for asked, names in ((295, ["Anna", "Boris"]), (305, ["Boris"])):
        Chair.objects.update(taken_at=ago(asked))
        free_lapsed_chairs()
        assert seated(table) == names
    assert "did not answer about a rematch" in anna.read("/")
    assert "Anna has not answered" in boris.read("/")


def test_a_table_closes_five_minutes_after_a_match_if_nobody_asks_for_more(anna, boris, online):
    finish(full_table(anna, boris))
    for ended, stands in ((295, True), (305, False)):
        Match.objects.update(ended_at=ago(ended))
        free_lapsed_chairs()
        assert Table.objects.exists() == stands


def test_a_player_dealt_into_a_match_elsewhere_loses_the_chair(anna, boris):
    anna.open_table(2)
    start_match([anna.pk, boris.pk])
    free_lapsed_chairs()
    assert not Table.objects.exists()


def test_with_nothing_due_it_takes_two_queries(anna, boris, django_assert_num_queries):
    anna.open_table(2)
    boris.open_table(2)
    with django_assert_num_queries(2):
        free_lapsed_chairs()
