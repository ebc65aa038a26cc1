import pytest
from django.test import Client

from game.matches.lifecycle import current_match, resign_player, start_match
from game.models import Match
from lobby.models import Table
from lobby.seating import leave_tables
from tests.lobby.club import full_table, match_at, seated


def test_a_table_needs_only_its_size_and_seats_its_host(anna):
    table = anna.open_table(3)
    assert (table.rated, table.clock_seconds, table.chairs.count()) == (True, 90, 3)
    assert seated(table) == ["Anna"]
    assert "Waiting for 2 more players." in anna.read(table.get_absolute_url())
    assert "Anna’s table" in anna.read("/")


def test_the_last_chair_starts_the_match_on_the_tables_terms(anna, boris):
    table = full_table(anna, boris, kind="friendly", clock=0)
    match = match_at(table)
    assert (match.kind, match.clock_seconds, match.size) == ("friendly", 0, 2)
    assert Client().get(table.get_absolute_url()).url == match.get_absolute_url()
    assert "Rematch" not in anna.read(f"/tables/after/{match.pk}/")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "2, 3 or 4"),
        ({"seats": 5}, "2, 3 or 4"),
        ({"seats": "9" * 5000}, "2, 3 or 4"),
        ({"seats": 2, "kind": "practice"}, "rated or friendly"),
        ({"seats": 2, "clock": 7}, "90 seconds"),
    ],
)
def test_bad_terms_are_refused_and_the_old_chair_is_kept(anna, fields, cause):
    table = anna.open_table(2)
    assert anna.post("/tables/new/", **fields) == "/"
    assert cause in anna.told
    assert anna.chair.table == table


def test_a_visitor_who_sits_down_is_seated_after_joining_and_a_link_seats_nobody(anna, client):
    table = anna.open_table(3)
    joining = client.post(sit := f"/tables/{table.pk}/sit/").url
    assert seated(table) == ["Anna"]
    client.post(joining, {"username": "Vera"}, follow=True)
    assert seated(table) == ["Anna", "Vera"]
    client.post(f"/tables/{table.pk}/leave/")
    assert client.get(sit).url == table.get_absolute_url()
    assert seated(table) == ["Anna"]


def test_sitting_twice_takes_one_chair(anna, boris, cyril):
    table = anna.open_table(3)
    for person in (boris, boris, cyril, cyril):
        person.at(table, "sit")
        assert not person.told
    assert Match.objects.count() == 1


def test_too_late_for_a_table_keeps_the_old_chair(anna, boris, cyril):
    own = cyril.open_table(2)
    assert cyril.at(full_table(anna, boris), "sit") == "/"
    assert "last chair" in cyril.told
    assert cyril.chair.table == own


def test_sitting_elsewhere_leaves_the_old_table_and_an_empty_one_goes(anna, boris):
    old, new = anna.open_table(2), boris.open_table(3)
    anna.at(new, "sit")
    assert list(Table.objects.all()) == [new]
    assert anna.client.get(old.get_absolute_url()).status_code == 404
    anna.at(old, "sit")
    assert "closed" in anna.told


@pytest.mark.parametrize("action", ["sit", "leave", "start"])
def test_a_table_that_never_was_leads_to_the_lobby(anna, action):
    assert anna.post(f"/tables/0/{action}/") == "/"
    assert anna.client.post(f"/tables/{10**30}/{action}/").status_code == 404


def test_a_match_holds_its_players(anna, boris, cyril):
    table, other = full_table(anna, boris), cyril.open_table(2)
    match_at(table).seats.update(opened=True)
    for path in ("/tables/new/", f"/tables/{other.pk}/sit/", f"/tables/{table.pk}/leave/"):
        anna.post(path, seats=2)
        assert "still in a match" in anna.told
    assert seated(table) == ["Anna", "Boris"]


def test_a_player_who_is_out_may_sit_elsewhere_while_the_match_goes_on(anna, boris, cyril):
    table = full_table(anna, boris, cyril)
    resign_player(anna.pk)
    anna.open_table(2)
    assert match_at(table).is_live
    assert (table.host_id, seated(table)) == (boris.pk, ["Boris", "Cyril"])


def test_a_host_who_leaves_hands_the_table_to_whoever_sat_longest(anna, boris, cyril):
    table = anna.open_table(4)
    cyril.at(table, "sit")
    boris.at(table, "sit")
    leave_tables(anna.pk)
    table.refresh_from_db()
    assert table.host_id == cyril.pk


def test_someone_dealt_into_another_match_does_not_block_the_table(anna, boris, cyril):
    table = anna.open_table(2)
    start_match([anna.pk, cyril.pk])
    boris.at(table, "sit")
    assert (seated(table), current_match(boris.pk)) == (["Boris"], None)
