"""A steward gives a member a longer clock."""

from datetime import timedelta

import pytest
from django.utils import timezone

from club.members.models import Player
from club.results import identity
from club.site.models import LoggedAction
from game.live.clocks import deadline
from game.matches.info import read_match
from game.matches.lifecycle import start_match
from game.matches.timekeeping import mark_opened
from game.models import Match
from tests.members.people import STEWARD, device, fresh, member, text
from tests.support.markup import one_line


@pytest.fixture
def steward(db):
    return device(member("Sam", **STEWARD))


def give(client, player, more_time):
    return client.post(f"/organiser/players/{player.pk}/more-time/", {"more_time": more_time})


def test_a_steward_gives_it_and_takes_it_back_and_both_are_logged_once(steward, anna, bert):
    give(device(bert), anna, 1)
    give(steward, anna, "yes")
    assert not fresh(anna).more_time
    for _ in range(2):
        give(steward, anna, 1)
    assert "Give the usual time" in text(steward.get(f"/organiser/players/{anna.pk}/"))
    listed = text(steward.get("/organiser/players/", {"status": "more_time"}))
    assert ">Anna<" in one_line(listed) and ">Bert<" not in one_line(listed)
    assert "twice as long" in text(device(anna).get("/account/"))
    give(steward, anna, 0)
    assert [str(each) for each in LoggedAction.objects.order_by("pk")] == [
        "Gave Anna more time.",
        "Gave Anna the usual time again.",
    ]


def test_it_reaches_a_running_turn_and_taking_it_back_does_not_end_one(steward, anna, bert):
    match = start_match([anna.pk, bert.pk]).pk
    mark_opened({match: {0, 1}})
    Match.objects.update(clock_from=timezone.now() - timedelta(seconds=80))
    before, progress = read_match(match, None)
    give(steward, anna, 1)
    longer, _ = read_match(match, None)
    assert longer.revision > before.revision
    assert deadline(longer, progress) == pytest.approx(deadline(before, progress) + 90, abs=0.01)
    give(steward, anna, 0)
    assert deadline(*read_match(match, None)) >= deadline(before, progress) + 80


def test_the_nights_list_of_who_is_there_has_it_too(steward, anna):
    steward.post("/organiser/night/", {"rounds_planned": 2, "table_size": 4, "clock_seconds": 90})
    device(anna).post("/nights/check-in/")
    assert f"/organiser/players/{anna.pk}/more-time/" in text(steward.get("/organiser/night/"))


def test_a_merge_keeps_it_with_the_large_text_and_erasing_forgets_both(laptop, anna, bert):
    Player.objects.filter(pk=bert.pk).update(more_time=True, large_text=True)
    laptop.post(f"/organiser/merge/{anna.pk}/{bert.pk}/")
    needs = Player.objects.values_list("more_time", "large_text")
    assert needs.get(pk=anna.pk) == (True, True)
    identity.erase(fresh(anna))
    assert set(needs) == {(False, False)}
