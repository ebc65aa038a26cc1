import random
from unittest.mock import Mock

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError
from django.utils import timezone

from game.bots.pool import thinkers
from game.engine import legal_moves, shuffle, start, view_of
from game.matches.lifecycle import abort_match, start_match
from game.models import Match, Move
from game.review import housekeeping, reviewer, views
from game.review.estimates import best_move, chances, cost
from game.review.models import Review
from game.runtime import background
from game.runtime.jobs import JobFailed
from tests.bots.games import wild_record
from tests.standings.results import enter
from tests.support.games import each_game

pytestmark = pytest.mark.django_db

RECORD = wild_record(3, players=2, resignations=0)
DEAL = shuffle(2, random.Random(0))


@pytest.fixture(autouse=True)
def save_at_every_step(monkeypatch):
    monkeypatch.setattr(reviewer, "SAVE_EVERY_SECONDS", 0)


def stopped_match(moves=4):
    match = start_match(["easy", "easy"], deal=RECORD.deal)
    for number, text in enumerate(RECORD.moves[:moves], start=1):
        Move.objects.create(match=match, number=number, text=text, by="bot", at=timezone.now())
    abort_match(match.pk, Match.AbortReason.ADMIN)
    return match


def here(function, *arguments):
    return function(*arguments)


def ask(client, match):
    return client.post(f"/matches/{match.pk}/review/")


def read(client, match):
    return client.get(f"/matches/{match.pk}/review.json").json()


def test_a_visitor_asks_and_the_review_is_stored(client):
    match = stopped_match()
    assert read(client, match) == {"status": "none", "progress": 0, "chances": [], "mistakes": []}
    assert ask(client, match).json()["status"] == "queued"
    reviewer.work_through_queue(here)
    done = read(client, match)
    assert (done["status"], done["progress"], len(done["chances"])) == ("done", 1, 5)
    assert ask(client, match).json() == done


def test_live_matches_and_those_with_no_deal_have_no_review(client, anna, bert):
    for match in (enter([anna, bert], [1, 2]), start_match([anna.pk, "easy"])):
        assert ask(client, match).status_code == 404
        assert client.get(f"/matches/{match.pk}/review.json").status_code == 404
    assert not Review.objects.exists()


def test_an_interrupted_review_goes_on_where_it_stopped(client):
    whole, interrupted = stopped_match(), stopped_match()
    ask(client, whole)
    reviewer.work_through_queue(here)
    ask(client, interrupted)
    seen = []

    def dying_once(function, *arguments):
        if function is chances:
            seen.append(len(arguments[0].history))
            if seen == [0, 1, 2]:
                raise JobFailed
        return function(*arguments)

    reviewer.work_through_queue(dying_once)
    assert read(client, interrupted) == {
        "status": "running",
        "progress": 0.4,
        "chances": [],
        "mistakes": [],
    }
    reviewer.work_through_queue(dying_once)
    assert seen == [0, 1, 2, 2, 3, 4]
    assert read(client, interrupted) == read(client, whole)


def test_a_process_that_was_overtaken_stops_and_writes_nothing(client):
    match = stopped_match(moves=2)
    ask(client, match)
    steps = []

    def overtaken(function, *arguments):
        steps.append(function)
        reviewer.work_through_queue(here)
        return [9, 9] if function is chances else function(*arguments)

    reviewer.work_through_queue(overtaken)
    assert steps in ([chances, best_move], [chances, best_move, cost])
    assert read(client, match)["status"] == "done"
    assert [9, 9] not in read(client, match)["chances"]


def test_a_review_that_always_fails_leaves_the_queue(client):
    match = stopped_match()
    ask(client, match)

    def dying(*_):
        raise JobFailed

    for _ in range(reviewer.MOST_FAILURES):
        assert read(client, match)["status"] == "queued"
        reviewer.work_through_queue(dying)
    assert read(client, match)["status"] == "none"


def test_a_full_disk_costs_no_review_and_no_traceback(client, monkeypatch, caplog):
    match = stopped_match()
    ask(client, match)

    def full(*_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(reviewer, "_finish", full)
    monkeypatch.setattr(background, "connection", Mock())  # The test shares the real one.
    monkeypatch.setattr(background, "start", background._attempt)
    for _ in range(reviewer.MOST_FAILURES):
        housekeeping.start_if_due()
    assert read(client, match)["status"] == "queued"
    assert "disk is full" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_full_queue_refuses_only_new_reviews(client, monkeypatch):
    monkeypatch.setattr(reviewer, "LONGEST_QUEUE", 1)
    first, second = stopped_match(0), stopped_match(0)
    ask(client, first)
    refusal = ask(client, second)
    assert refusal.status_code == 429
    assert "Try again" in refusal.json()["message"]
    assert read(client, second)["status"] == "none"
    assert ask(client, first).status_code == 200
    reviewer.work_through_queue(here)
    assert ask(client, second).status_code == 200


def hint(client, match, player):
    client.force_login(player) if player else client.logout()
    return client.post(f"/matches/{match.pk}/hint/")


@each_game
def test_a_hint_is_the_strong_move_for_the_players_view(client, anna, monkeypatch, rules):
    asked, deal = [], shuffle(2, random.Random(0), rules)

    class Listening:
        async def choose(self, level, view, hurry):
            asked.append((level, view))
            return await thinkers.choose(level, view, hurry=True)

    monkeypatch.setattr(views, "thinkers", Listening())
    answer = hint(client, start_match([anna.pk, "easy"], deal=deal), anna).json()
    assert answer["move"] in map(str, legal_moves(start(deal)))
    assert answer["version"] == 0
    assert asked == [("strong", view_of(start(deal), 0))]


def test_only_one_hint_at_a_time_waits_for_a_search(client, anna, monkeypatch):
    match = start_match([anna.pk, "easy"], deal=DEAL)
    hurried = []

    class Interrupted:
        async def choose(self, level, view, hurry):
            hurried.append(hurry)
            if len(hurried) == 1:
                await sync_to_async(hint)(client, match, anna)
            return view.legal[0]

    monkeypatch.setattr(views, "thinkers", Interrupted())
    assert [hint(client, match, anna).status_code for _ in range(2)] == [200, 200]
    assert hurried == [False, True, False]


@pytest.mark.parametrize("rated", [True, False])
def test_matches_between_people_have_no_hints(client, anna, bert, rated):
    refusal = hint(client, start_match([anna.pk, bert.pk], rated=rated), anna)
    assert refusal.status_code == 403
    assert refusal.json() == {"message": "Only practice matches have hints."}


def test_nobody_gets_a_hint_for_another_seat(client, anna, bert):
    match = start_match(["easy", anna.pk])
    assert [hint(client, match, who).status_code for who in (None, bert, anna)] == [403, 403, 409]


def test_an_ended_match_has_no_hints(client, anna):
    match = start_match([anna.pk, "easy"])
    abort_match(match.pk, Match.AbortReason.ADMIN)
    assert hint(client, match, anna).status_code == 409
