import pytest

from game.matches.lifecycle import current_match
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
    match_at(table).seats.update(opened=True)
    anna.play_people()
    assert "still in a match" in anna.told


def test_it_chooses_the_table_that_is_nearest_to_a_match(anna, boris, cyril):
    Person("Offline").play_people()
    Chair.objects.update(taken_at=ago(60))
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


@pytest.mark.parametrize("terms", [{"kind": "friendly"}, {"clock": 20}, {"clock": 0}, {}])
@pytest.mark.parametrize("chair", ["free", "kept", "own"])
def test_it_seats_nobody_on_unusual_terms(anna, boris, terms, chair):
    table = anna.open_table(2 if terms else 3, **terms)
    if not terms:
        anna.at(table, "computer")
    if chair == "kept":
        anna.at(table, "keep", name="Boris")
    elif chair == "own":
        boris.at(table, "sit")
        finish(table)
        anna.at(table, "sit")
    assert boris.play_people() != table
    assert current_match(boris.pk) is None


@pytest.mark.parametrize("set_up", [False, True])
def test_whom_it_seated_is_asked_again_when_the_table_becomes_unrated(anna, boris, cyril, set_up):
    table = anna.open_table(4) if set_up else anna.play_people()
    boris.play_people()
    cyril.at(table, "sit")
    anna.at(table, "computer")
    assert match_at(table) is None
    assert seated(table) == ["Anna", "Cyril", "Computer (normal)"]
    for words in ("will not be rated", "Anna is keeping a chair for you", "Unrated"):
        assert words in boris.read("/rules/")
    boris.at(table, "sit")
    assert match_at(table).size == 4


def test_two_start_after_half_a_minute(anna, boris):
    table = anna.play_people()
    wait(900)
    boris.play_people()
    assert "half a minute, the match starts." in anna.read(table.get_absolute_url())
    wait(25)
    assert match_at(table) is None
    wait(31)
    assert match_at(table).size == 2


@pytest.mark.parametrize("how", ["by itself", "start now", "last chair"])
def test_it_starts_without_a_locked_phone(anna, boris, cyril, lock_phone, how):
    [table] = {each.play_people() for each in (anna, boris, cyril)}
    lock_phone(anna)
    page = boris.read(table.get_absolute_url())
    for words in ("Offline: Anna.", "starts without those who", "Start without those offline"):
        assert words in page
    assert f"presence:{anna.pk}" in page
    assert 'Anna <span class="badge">Offline' in boris.read("/")
    if how == "by itself":
        wait(31)
    elif how == "start now":
        cyril.at(table, "start")
    else:
        Person("Dora").play_people()
    players = {seat.name for seat in match_at(table).seats.all()}
    assert players == set(seated(table)) == {"Boris", "Cyril", *["Dora"] * (how == "last chair")}
    assert table.host_id == boris.pk
    assert "you were offline when it was time to deal" in anna.read("/")


def test_with_only_one_online_it_promises_no_start(anna, boris, lock_phone, monkeypatch):
    [table] = {each.play_people() for each in (anna, boris)}
    lock_phone(anna)
    wait(60)
    page = boris.read(table.get_absolute_url())
    assert "Waiting for a second player who is online." in page
    assert "half a minute" not in page and "start-early" not in page
    boris.at(table, "start")
    assert "two players who are online" in boris.told
    monkeypatch.setattr(presence, "online", frozenset([anna.pk, boris.pk]))
    wait(60)
    assert match_at(table).size == 2


def test_the_only_one_online_at_a_full_table_gets_its_chairs_back(anna, boris, cyril, lock_phone):
    for each in (anna, boris, cyril):
        table = each.play_people()
    lock_phone(anna, boris, cyril)
    assert Person("Dora").play_people() == table
    assert (match_at(table), seated(table), table.chairs.count()) == (None, ["Dora"], 4)


def test_it_passes_over_a_table_that_would_wait_for_a_locked_phone(anna, boris, lock_phone):
    table = anna.open_table(2)
    lock_phone(anna)
    assert boris.play_people() != table


def test_a_rematch_waits_for_a_phone_that_locked_after_asking(anna, boris, lock_phone):
    [table] = {each.play_people() for each in (anna, boris)}
    wait(31)
    finish(table)
    anna.at(table, "sit")
    lock_phone(anna)
    boris.at(table, "sit")
    assert match_at(table).is_live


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
