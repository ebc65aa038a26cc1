"""Merging, voiding and entering results. Ratings follow each."""

import pytest

from club.members.models import Player
from club.organiser.search import MOST_PLAYERS
from club.standings.ratings import differences_from_rebuild
from game.matches.lifecycle import abort_match, start_match
from game.models import Match
from game.signals import housekeeping
from tests.members.people import device, fresh, member, sign_in, signed_in_as, text
from tests.standings.results import (
    enter,
    figures_now,
)
from tests.support.markup import one_line

pytestmark = pytest.mark.postgresql


def rated_matches(*players):
    housekeeping.send(None)
    assert not differences_from_rebuild()
    figures = figures_now([player.pk for player in players])
    return [figures[player.pk].matches if player.pk in figures else 0 for player in players]


def merge_path(kept, removed):
    return f"/organiser/merge/{kept.pk}/{removed.pk}/"


def test_merging_moves_the_history_after_a_preview(laptop, anna, bert):
    twin = member("Anna K")
    twins_phone = device(twin)
    enter([anna, bert], [1, 2])
    enter([twin, bert], [1, 2])
    assert "After merging" in text(laptop.get(merge_path(anna, twin)))
    assert rated_matches(anna, twin) == [1, 1]
    laptop.post(merge_path(anna, twin))
    assert rated_matches(anna, twin, bert) == [2, 0, 2]
    assert fresh(twin).merged_into == anna
    assert fresh(twin).erased and signed_in_as(twins_phone) is None
    assert "Merged Anna K into Anna." in text(laptop.get("/organiser/log/"))


def test_two_who_met_are_not_merged(laptop, anna, bert):
    match = enter([anna, bert], [1, 2])
    for request in (laptop.get, laptop.post):
        assert f"met in match {match.pk}" in text(request(merge_path(anna, bert)))
    assert not fresh(bert).erased


def test_a_cancelled_deal_to_both_accounts_is_no_meeting(laptop, anna, bert):
    abort_match(start_match([anna.pk, bert.pk]).pk, Match.AbortReason.UNOPENED)
    laptop.post(merge_path(anna, bert))
    assert fresh(bert).erased


def test_merging_into_a_listed_name_keeps_the_password(laptop, anna):
    listed = Player.objects.create_user("Anna Nováková")
    laptop.post(merge_path(listed, anna))
    assert sign_in(device(), "Anna Nováková").status_code == 302


def test_voiding_and_undoing_it(laptop, anna, bert):
    first, _ = (enter([anna, bert], places) for places in ([1, 2], [2, 1]))
    before = figures_now([anna.pk, bert.pk])
    laptop.post(f"/organiser/matches/{first.pk}/void/")
    assert rated_matches(anna, bert) == [1, 1]
    laptop.post(f"/organiser/matches/{first.pk}/undo-void/")
    assert rated_matches(anna, bert) == [2, 2]
    assert figures_now([anna.pk, bert.pk]) == before


def test_a_live_match_is_aborted_by_name_but_never_voided(laptop, olga, anna):
    match = start_match([olga.pk, anna.pk])
    for change in ("void", "undo-void"):
        laptop.post(f"/organiser/matches/{match.pk}/{change}/")
        assert fresh(match).is_live
    laptop.post(f"/organiser/matches/{match.pk}/abort/")
    assert (fresh(match).status, fresh(match).aborted_by) == ("aborted", olga)
    assert "already over" in text(laptop.post(f"/organiser/matches/{match.pk}/abort/", follow=True))
    assert rated_matches(olga, anna) == [0, 0]


def test_a_real_cards_result_can_have_a_shared_place(laptop, anna, bert):
    rehor = member("Řehoř")
    form = {"player_1": "anna", "player_2": "Bert", "player_4": "rehor"}
    laptop.post("/organiser/result/", form | {"place_1": 1, "place_2": 1, "place_4": 2})
    assert [seat.place for seat in Match.objects.get().seats.all()] == [1, 1, 3]
    assert rated_matches(anna, bert, rehor) == [1, 1, 1]


@pytest.mark.parametrize(
    "second, refusal", [("ANNA", "only one place"), ("Zed", "Nobody has"), ("", "two to four")]
)
def test_a_bad_result_is_refused(laptop, anna, second, refusal):
    answer = laptop.post("/organiser/result/", {"player_1": "Anna", "player_2": second})
    assert refusal in text(answer)
    assert not Match.objects.exists()


@pytest.mark.parametrize("path", ["/organiser/matches/", "/admin/game/match/"])
def test_computer_players_of_one_level_are_numbered(laptop, anna, path):
    start_match([anna.pk, "easy", "easy"])
    assert "Computer (easy) 1, Computer (easy) 2" in one_line(laptop.get(path).text)


@pytest.mark.parametrize("path", ["/organiser/matches/", "/admin/game/match/"])
def test_matches_are_found_by_number_or_name_but_not_by_a_vague_one(laptop, anna, bert, path):
    namesakes = [member(f"Anna {number}") for number in range(MOST_PLAYERS)]
    matches = [enter([each, bert], [1, 2]) for each in (anna, namesakes[0])]

    def found(typed):
        page = text(laptop.get(path, {"q": typed}))
        return [match for match in matches if f">{match}<" in page], "Too many players" in page

    assert found("ANNA") == (matches[:1], False)
    assert found(matches[1].pk) == (matches[1:], False)
    assert found("ber\0") == (matches, False)
    assert found("ann") == ([], True)
    matches.append(enter([member("1860"), bert], [1, 2]))
    assert found("1860") == (matches[2:], False)
