"""A club that had ratings under version 1.0 keeps them until an admin switches."""

import random

import pytest

from club.members.models import Player
from club.site.models import LoggedAction
from club.standings import receivers
from club.standings.models import MethodChoice, Standing
from club.standings.ratings import differences_from_rebuild, rebuild_pending
from game.models import Match
from tests.standings.results import board, finish, finish_at_random, players, set_status

pytestmark = pytest.mark.django_db
PAGE = "/organiser/rating/"


@pytest.fixture
def old_club():
    MethodChoice.objects.create()
    everyone = players(*"ABCDEF")
    set_status(finish_at_random(everyone, 30, random.Random(1))[3], Match.Status.VOID)
    receivers.rebuild_if_requested()
    return everyone


def switch(admin, rating):
    admin.post(PAGE, {"rating": rating})
    receivers.rebuild_if_requested()
    assert differences_from_rebuild() == []


def test_an_old_club_goes_on_rating_as_it_did(old_club, client):
    finish(players("Anna", "Bert"))
    assert (board()["Anna"].rating, board()["Bert"].rating) == (1579, 1421)
    assert differences_from_rebuild() == []
    assert "of 100 matches" not in client.get("/leaderboard/explained/").text


def test_an_admin_gets_the_list_that_was_shown_and_can_go_back(old_club, admin):
    assert all(PAGE in admin.get(path).text for path in ("/leaderboard/", "/organiser/"))
    stored = list(Standing.objects.order_by("pk").values())
    shown = admin.get(PAGE).context
    assert list(board().values()) == shown["old"] != shown["new"]
    switch(admin, "new")
    assert list(board().values()) == shown["new"]
    assert all(admin.get(PAGE).context[each] == shown[each] for each in ("old", "new"))
    assert "64 of 100 matches" in admin.get("/leaderboard/explained/").text
    admin.post(PAGE, {"rating": "new"})
    assert not rebuild_pending()
    switch(admin, "old")
    assert list(Standing.objects.order_by("pk").values()) == stored
    assert [str(each) for each in LoggedAction.objects.order_by("pk")] == [
        "Switched to the new rating.",
        "Went back to the old rating.",
    ]


def test_lists_are_not_compared_while_one_mixes_both_ratings(old_club, admin):
    admin.post(PAGE, {"rating": "new"})
    assert "Try again in a moment" in admin.get(PAGE, follow=True).text


def test_only_an_admins_clear_choice_switches(old_club, admin):
    assert admin.post(PAGE, {"rating": "newer"}).status_code == 400
    admin.force_login(Player.objects.create_user("Steward", is_staff=True))
    assert admin.post(PAGE, {"rating": "new"}).status_code == 403
    assert MethodChoice.objects.get().keeps_old


def test_a_new_club_is_not_offered_the_old_rating(admin):
    assert all(PAGE not in admin.get(path).text for path in ("/leaderboard/", "/organiser/"))
    assert admin.post(PAGE, {"rating": "old"}).status_code == 404
