import pytest

from game.runtime.presence import presence
from lobby.matchmaking import move_half_full_tables_on
from lobby.models import Chair, Table
from tests.lobby.club import Person, ago, finish, full_table, match_at, seated

pytestmark = pytest.mark.usefixtures("online")


def wait(seconds):
    Chair.objects.update(taken_at=ago(seconds))
    move_half_full_tables_on()


def test_four_who_tap_meet_at_one_table_and_a_fifth_opens_the_next(anna, boris, cyril):
    [table] = {each.play_people() for each in (anna, anna, boris, cyril, boris, Person("Dora"))}
    assert (match_at(table).size, match_at(table).kind) == (4, "rated")
    assert Person("Emil").play_people() != table
    anna.play_people()
    assert "still in a match" in anna.told


def test_it_chooses_the_table_that_is_nearest_to_a_match(anna, boris, cyril):
    Person("Offline").open_table(2)
    anna.open_table(4)
    nearest = boris.open_table(3)
    assert cyril.play_people() == nearest
    assert anna.play_people() == nearest


def test_a_chair_that_is_kept_for_the_player_comes_first(anna, boris, cyril):
    anna.open_table(2)
    boris.at(table := boris.open_table(4), "keep", name="Cyril")
    assert cyril.play_people() == table


def test_it_passes_over_tables_where_the_player_cannot_sit(anna, boris, cyril):
    cyril.at(barred := anna.open_table(3), "sit")
    anna.at(barred, "remove", chair=cyril.chair.pk, player=cyril.pk)
    boris.at(boris.open_table(2), "keep", name="Anna")
    assert seated(cyril.play_people()) == ["Cyril"]


def test_it_passes_over_a_table_where_nobody_wants_to_play_again(anna, boris, cyril):
    finish(table := full_table(anna, boris))
    boris.at(table, "leave")
    assert cyril.play_people() != table


def test_two_start_after_half_a_minute_if_both_are_online(anna, boris, monkeypatch):
    table = anna.play_people()
    wait(900)
    boris.play_people()
    assert "joins for half a minute" in anna.read(table.get_absolute_url())
    wait(25)
    with monkeypatch.context() as phone_off:
        phone_off.setattr(presence, "online", frozenset([boris.pk]))
        wait(31)
    assert match_at(table) is None
    wait(31)
    assert match_at(table).size == 2


def test_any_of_them_may_start_sooner_unless_a_chair_is_kept(anna, boris, cyril):
    table = anna.play_people()
    boris.play_people()
    anna.at(table, "keep", name="Cyril")
    wait(60)
    boris.at(table, "start")
    cyril.at(table, "leave")
    cyril.at(table, "start")
    assert match_at(table) is None
    boris.at(table, "start")
    assert match_at(table).size == 2


def test_a_table_that_was_set_up_lets_its_guests_start_after_two_minutes(anna, boris):
    table = anna.open_table(4)
    boris.play_people()
    for seconds, may_start in ((115, False), (125, True)):
        wait(seconds)
        assert match_at(table) is None
        assert ("Start now" in boris.read(table.get_absolute_url())) == may_start
        boris.at(table, "start")
    assert match_at(table).size == 2
    assert not table.overdue


def test_a_visitor_is_asked_to_join(client):
    for path in ("/tables/find/", "/tables/challenge/", "/tables/new/"):
        assert client.post(path).url == "/join/?next=/"
    assert not Table.objects.exists()
