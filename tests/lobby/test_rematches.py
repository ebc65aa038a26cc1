import re
from collections import Counter

import pytest
from django.test import Client

from game.matches.lifecycle import abort_match
from game.models import Match
from game.runtime import news
from lobby.housekeeping import free_lapsed_chairs
from tests.lobby.club import finish, full_table, match_at, seated


def order_of(match):
    return tuple(seat.name for seat in match.seats.all())


def page_of(client, match, query=""):
    html = client.get(match.get_absolute_url() + query).text
    [page] = re.findall(r'class="(room|replay)\b', html)
    return page


def test_a_rematch_starts_when_the_last_player_accepts(anna, boris):
    table = full_table(anna, boris)
    first = finish(table)
    anna.at(table, "sit")
    assert match_at(table) == first
    assert "Accept the rematch" in boris.read(f"/tables/after/{first.pk}/")
    boris.at(table, "sit")
    assert match_at(table).is_live


def test_a_rematch_is_an_invitation_on_any_page_of_those_who_have_not_answered(anna, boris, cyril):
    def invited():
        pages = [each.read("/leaderboard/") for each in (anna, boris, cyril)]
        return ["Boris asks you for a rematch." in page for page in pages]

    finish(table := full_table(anna, boris, cyril))
    assert invited() == [False, False, False]
    boris.at(table, "sit")
    assert invited() == [True, False, True]
    cyril.at(table, "sit")
    assert invited() == [True, False, False]
    anna.at(table, "sit")
    assert invited() == [False, False, False]


def test_an_open_page_is_told_of_a_rematch(anna, boris, monkeypatch):
    finish(table := full_table(anna, boris))
    [followed] = re.findall(r'id="invitation" data-live="(.*?)"', boris.read("/leaderboard/"))
    told = set()
    monkeypatch.setattr(news, "changed", lambda *topics: told.update(topics))
    anna.at(table, "sit")
    assert followed in told


@pytest.mark.postgresql
def test_a_rematch_hides_no_challenge(anna, boris, cyril, online):
    finish(table := full_table(anna, boris))
    anna.at(table, "sit")
    challenge = cyril.challenge(boris)
    assert "Cyril challenges you" in boris.read("/rules/")
    boris.at(challenge, "leave")
    assert "Anna asks you for a rematch" in boris.read("/rules/")


def test_a_newcomer_invites_those_who_are_still_deciding(anna, boris, cyril):
    finish(table := full_table(anna, boris))
    boris.at(table, "leave")
    assert "declined" not in anna.read("/rules/")
    cyril.at(table, "sit")
    assert "Cyril has sat down at your table" in anna.read("/rules/")


def test_a_declined_rematch_reopens_that_chair(anna, boris, cyril):
    table = full_table(anna, boris)
    finish(table)
    anna.at(table, "sit")
    boris.at(table, "leave")
    assert f"/tables/{table.pk}/sit/" in cyril.read("/")
    assert "Boris has declined" in anna.read("/rules/")
    cyril.at(table, "sit")
    assert set(order_of(match_at(table))) == {"Anna", "Cyril"}
    assert "Boris has declined" not in anna.read("/rules/")


def test_with_the_opponent_gone_no_rematch_is_offered(anna, boris):
    first = finish(table := full_table(anna, boris))
    assert "Rematch" in anna.read(f"/tables/after/{first.pk}/")
    boris.at(table, "leave")
    assert "Play again" in anna.read(f"/tables/after/{first.pk}/")


def test_the_panel_says_who_is_deciding_and_who_has_left(anna, boris, cyril):
    panel = f"/matches/{finish(table := full_table(anna, boris, cyril)).pk}/table/"
    anna.at(table, "sit")
    for reader in (anna.client, Client()):
        assert "Still deciding on a rematch: Boris, Cyril." in reader.get(panel).text
    cyril.at(table, "leave")
    assert "Left the table: Cyril." in boris.read(panel)


def test_nobody_is_dealt_in_who_has_not_agreed(anna, boris, cyril, online):
    table = full_table(anna, boris, cyril)
    first = finish(table)
    cyril.at(table, "leave")
    anna.at(table, "start")
    assert "Not everyone" in anna.told
    cyril.at(table, "sit")
    assert match_at(table) == first


def test_over_rematches_everyone_has_every_seat_equally_often(anna, boris, cyril):
    table = full_table(anna, boris, cyril)
    seats = Counter()
    for _ in range(9):
        seats.update(enumerate(order_of(finish(table))))
        for person in (anna, boris, cyril):
            person.at(table, "sit")
    assert list(seats.values()) == [3] * 9


def test_the_host_does_not_always_start(anna, boris):
    assert {order_of(finish(full_table(anna, boris)))[0] for _ in range(30)} == {"Anna", "Boris"}


def test_an_aborted_match_waits_to_be_asked_for_again_and_costs_nobody_a_start(anna, boris):
    table = full_table(anna, boris)
    aborted = match_at(table)
    abort_match(aborted.pk, Match.AbortReason.ADMIN)
    free_lapsed_chairs()
    assert (match_at(table), seated(table)) == (aborted, ["Anna", "Boris"])
    anna.at(table, "sit")
    boris.at(table, "sit")
    assert match_at(table).is_live
    assert order_of(match_at(table)) == order_of(aborted)


def test_between_deals_a_reload_brings_the_table_back_and_a_link_the_replay(anna, boris, cyril):
    first, visitor = finish(table := full_table(anna, boris)), Client()
    assert page_of(anna.client, first) == page_of(visitor, first, "?follow") == "room"
    assert page_of(visitor, first) == page_of(cyril.client, first) == "replay"
    assert page_of(anna.client, first, "?move=0") == "replay"

    for person in (anna, boris):
        person.at(table, "sit")
    assert page_of(visitor, first, "?follow") == "room"
    second = finish(table)
    assert [page_of(anna.client, match) for match in (first, second)] == ["replay", "room"]

    anna.at(table, "leave")
    assert page_of(anna.client, second) == "replay"
    boris.at(table, "leave")
    assert page_of(visitor, second, "?follow") == "replay"
    assert "That table has closed" in visitor.get(f"/matches/{second.pk}/table/").text
