import pytest

from game.matches.lifecycle import current_match
from game.models import Match
from tests.lobby.club import finish, full_table, match_at, seated


def test_a_kept_chair_is_for_the_named_member_alone(anna, boris, cyril):
    table = anna.open_table(2)
    anna.at(table, "keep", name="  cyril ")
    boris.at(table, "sit")
    assert "kept for other members" in boris.told
    assert "Anna is keeping a chair for you." in cyril.read("/")
    cyril.at(table, "sit")
    assert current_match(cyril.pk) == match_at(table) is not None


def test_a_kept_chair_can_be_turned_down(anna, boris):
    table = anna.open_table(2)
    anna.at(table, "keep", name="Boris")
    assert "No, thanks" in boris.read(table.get_absolute_url())
    boris.at(table, "leave")
    assert [chair.free for chair in table.chairs.all()] == [False, True]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Nobody", "No member"), ("Anna", "already has"), ("", "Type the name"), ("a\0", "Null")],
)
def test_keeping_a_chair_says_why_it_cannot(anna, name, cause):
    table = anna.open_table(2)
    assert anna.at(table, "keep", name=name) == table.get_absolute_url()
    assert cause in anna.told


def test_the_host_removes_the_player_that_they_saw_and_no_other(anna, boris, cyril):
    table = anna.open_table(3)
    boris.at(table, "sit")
    chair = boris.chair.pk
    anna.at(table, "remove", chair=chair, player=boris.pk)
    assert seated(table) == ["Anna"]
    cyril.at(table, "sit")
    anna.at(table, "remove", chair=chair, player=boris.pk)
    assert "has changed" in anna.told
    assert seated(table) == ["Anna", "Cyril"]


@pytest.mark.parametrize("action", ["keep", "computer", "remove", "start"])
def test_only_the_host_arranges_the_table(anna, boris, cyril, action):
    table = anna.open_table(3)
    boris.at(table, "sit")
    boris.at(table, action, name="Cyril", chair=anna.chair.pk, player=anna.pk)
    assert "Only the host" in boris.told
    assert [chair.name for chair in table.chairs.all()] == ["Anna", "Boris", ""]


def test_nobody_is_removed_from_a_running_match(anna, boris):
    table = full_table(anna, boris)
    anna.at(table, "remove", chair=boris.chair.pk, player=boris.pk)
    assert "already started" in anna.told


def test_starting_early_needs_two(anna, boris, cyril, online):
    table = anna.open_table(4)
    anna.at(table, "start")
    assert "at least two" in anna.told
    anna.at(table, "keep", name="Cyril")
    boris.at(table, "sit")
    anna.at(table, "start")
    assert (match_at(table).size, match_at(table).kind) == (2, "rated")
    assert "keeping a chair" not in cyril.read("/")


@pytest.mark.parametrize("is_rematch", [False, True])
def test_starting_early_leaves_out_whoever_is_offline(anna, boris, cyril, lock_phone, is_rematch):
    table = anna.open_table(3 if is_rematch else 4)
    for each in (boris, cyril):
        each.at(table, "sit")
    if is_rematch:
        finish(table)
        for each in (anna, boris):
            each.at(table, "sit")
    lock_phone(cyril)
    assert "Start without those offline" in anna.read(table.get_absolute_url())
    anna.at(table, "start")
    assert (match_at(table).size, seated(table)) == (2, ["Anna", "Boris"])


def test_a_computer_player_is_marked_and_makes_the_table_unrated(anna, boris):
    table = anna.open_table(3)
    anna.at(table, "computer", level="strong")
    for path in ("/tables/list/", table.get_absolute_url()):
        assert "Computer (strong)" in boris.read(path)
        assert "Unrated" in boris.read(path)
    anna.at(table, "computer", level="easy")
    assert match_at(table).kind == Match.Kind.PRACTICE
    assert sorted(seat.bot for seat in match_at(table).seats.all()) == ["", "easy", "strong"]


def test_a_suspended_host_loses_the_chair_and_the_table(anna, boris):
    table = anna.open_table(3)
    boris.at(table, "sit")
    anna.player.is_active = False
    anna.player.save()
    table.refresh_from_db()
    assert (table.host_id, seated(table)) == (boris.pk, ["Boris"])


def test_deleting_the_hosts_account_hands_the_table_on(anna, boris):
    table = anna.open_table(3)
    boris.at(table, "sit")
    anna.player.delete()
    table.refresh_from_db()
    assert (table.host_id, seated(table)) == (boris.pk, ["Boris"])
