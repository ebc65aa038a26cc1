"""When reviews are made unasked, and when they give way."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from club.nights.situation import BETWEEN_ROUNDS
from club.nights.tables import BETWEEN_DEALS
from club.results import identity
from club.server import battery
from game.matches.lifecycle import abort_match, resign_player, start_match
from game.review import housekeeping, idle, reviewer
from game.review.models import Exercise, Review
from game.runtime import waits
from game.runtime.jobs import JobFailed
from tests.review.matches import finding_fault, finished
from tests.standings.results import enter, void

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    """Lets seconds pass in the timekeeper, works, and gives the matches that have a review."""
    now = SimpleNamespace(seconds=waits.steady())
    for module in (idle, waits):
        monkeypatch.setattr(module, "steady", lambda: now.seconds)
    monkeypatch.setattr(idle, "waits", waits.Waits())
    monkeypatch.setattr(idle, "keeper", SimpleNamespace(in_charge=True))
    monkeypatch.setattr(idle, "backlog", idle.Backlog())
    monkeypatch.setattr(battery, "percent_left", lambda: None)

    def wait(seconds=idle.QUIET_FOR + 1, run=finding_fault):
        idle.backlog.is_due()
        now.seconds += seconds
        housekeeping.work_through(run)
        done = Review.objects.filter(status="done").order_by("asked_at")
        return [review.match for review in done]

    return wait


def interrupted_by(event, steps):
    def run(function, *arguments):
        steps.append(function)
        if len(steps) == 2:
            event()
        return finding_fault(function, *arguments)

    return run


def test_the_newest_goes_first_after_more_quiet_than_a_night_has_between_deals(wait, anna):
    old, new = finished(anna), finished(anna)
    assert wait(BETWEEN_DEALS + BETWEEN_ROUNDS) == []
    assert wait() == [new, old]
    assert Exercise.objects.filter(seat__player=anna, seat__match=old).exists()
    latest = finished(anna)
    assert wait(BETWEEN_DEALS) == [new, old]
    assert wait() == [new, old, latest]


def test_it_is_the_same_review_that_a_reader_would_have_got(wait, anna, client):
    asked, unasked = (finished(anna, moves=12, by_stand_in=[0]) for _ in range(2))
    reviewer.ask_for(asked)
    wait()
    one, other = (client.get(f"/matches/{each.pk}/review.json").json() for each in (asked, unasked))
    assert one == other
    assert (one["status"], one["progress"], len(one["chances"])) == ("done", 1, 14)


def test_only_finished_matches_with_cards_and_a_member_are_reviewed(wait, anna, bert):
    enter([anna, bert])
    void(finished(anna))
    abort_match(start_match([anna.pk, "easy"]).pk, "admin")
    finished(bert)
    identity.erase(bert)
    assert wait() == []


def test_a_live_match_holds_reviews_back_until_it_seems_forgotten(wait, anna, bert):
    match = finished(anna)
    start_match([bert.pk, "easy"])
    assert wait(idle.FORGOTTEN_AFTER - 1) == []
    assert wait(2) == [match]


@pytest.mark.parametrize("event", ["deal", "move", "sleep", "another timekeeper"])
def test_a_review_gives_way_at_its_next_step_and_writes_nothing(wait, anna, bert, event):
    match, steps = finished(anna), []
    start_match([bert.pk, "easy", "easy"])
    happen = {
        "deal": lambda: start_match([anna.pk, "easy"]),
        "move": lambda: resign_player(bert.pk),
        "sleep": idle.waits.begin_afresh,
        "another timekeeper": lambda: setattr(idle.keeper, "in_charge", False),
    }[event]
    wait(idle.FORGOTTEN_AFTER + 1, interrupted_by(happen, steps))
    assert len(steps) == 2
    assert not Review.objects.exists()
    idle.keeper.in_charge = True
    assert wait(idle.FORGOTTEN_AFTER + 1) == [match]


@pytest.mark.parametrize("same_match", [False, True])
def test_a_reader_who_asks_meanwhile_goes_first(wait, anna, same_match):
    old, new = finished(anna), finished(anna)
    asked, other = (new, old) if same_match else (old, new)
    assert wait(run=interrupted_by(lambda: reviewer.ask_for(asked), [])) == [asked, other]
    assert Exercise.objects.count() == 2


def test_on_battery_or_switched_off_only_readers_get_reviews(wait, anna, monkeypatch, settings):
    old, new = finished(anna), finished(anna)
    reviewer.ask_for(old)
    monkeypatch.setattr(battery, "percent_left", lambda: 100)
    assert wait() == [old]
    monkeypatch.setattr(battery, "percent_left", lambda: None)
    settings.PEPAN_IDLE_REVIEWS = False
    assert wait() == [old]
    settings.PEPAN_IDLE_REVIEWS = True
    assert wait() == [old, new]


def test_one_that_fails_is_left_out_and_the_next_waits(wait, anna):
    old, _broken = finished(anna), finished(anna)
    dying = Mock(side_effect=JobFailed)
    assert wait(run=dying) == []
    assert dying.call_count == 1
    assert wait() == [old]


def test_after_a_full_disk_the_same_match_is_tried_later(wait, anna, monkeypatch):
    match = finished(anna)
    with monkeypatch.context() as full, pytest.raises(OperationalError):
        full.setattr(Review, "save", Mock(side_effect=OperationalError))
        wait()
    assert wait(1) == []
    assert wait() == [match]


def test_with_nothing_left_housekeeping_starts_no_job(wait, anna):
    finished(anna)
    wait()
    assert not idle.backlog.is_due()
