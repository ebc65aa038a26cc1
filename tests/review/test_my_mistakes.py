"""A member's queue of their own marked moves."""

import re
from concurrent.futures import Future
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from club.account.own_data import own_data
from club.members.models import Player
from club.results import identity
from club.results.merging import Merge
from game.engine import view_of
from game.matches.lifecycle import resign_player, start_match
from game.review import exercises, my_mistakes, reviewer, trying
from game.review.models import Exercise, Review
from tests.bots.games import wild_record
from tests.review.matches import finding_fault, finished, mark, reviewed
from tests.standings.results import agreeing, void
from tests.support.games import each_game

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture(autouse=True)
def signed_in_and_judged_here(client, anna, monkeypatch):
    def at_once(function, *arguments):
        (work := Future()).set_result(function(*arguments))
        return work

    client.force_login(anna)
    monkeypatch.setattr(trying.thinkers, "in_background", at_once)


def listed(client, query=""):
    page = client.get(f"/mistakes/{query}").text
    return [(int(pk), int(index)) for pk, index in re.findall(r"/matches/(\d+)/try/(\d+)/", page)]


def solved_on_profile(client, player):
    page = client.get(f"/players/{player.pk}/").text
    return int(found[1]) if (found := re.search(r"solved</dt>\s*<dd>(\d+)", page)) else 0


def opening_mistake(anna, **options):
    """The address of Anna's marked first move, that move, and the better one."""
    record = wild_record(3, players=2, resignations=0, **options)
    played = record.moves[0]
    legal = map(str, view_of(next(iter(record.positions())), 0).legal)
    better = next(move for move in legal if move != played)
    match = reviewed(finished(anna, **options), mark(0, played=played, better=better))
    return f"/matches/{match.pk}/try/0/", played, better


@each_game
def test_a_stand_ins_move_is_not_marked_and_uses_up_no_mark(anna, rules):
    def own_marks(by_stand_in):
        match = finished(anna, moves=16, by_stand_in=by_stand_in, rules=rules)
        reviewer.ask_for(match)
        reviewer.work_through_queue(finding_fault)
        marks = [m["index"] for m in Review.objects.get(pk=match.pk).mistakes if m["seat"] == 0]
        assert marks == [each.index for each in Exercise.objects.filter(seat__match=match)]
        return marks

    first, *others = own_marks([])
    *kept, freed = own_marks([first])
    assert kept == others
    assert freed > others[-1]


def test_the_newest_match_and_its_costliest_move_lead_and_next_goes_round(client, anna, bert):
    old = reviewed(finished(anna), mark(0, 0.9), mark(1, seat=1))
    new = reviewed(finished(anna, bert), mark(0), mark(1, seat=1), mark(2, 0.5), mark(4))
    order = [(new.pk, 2), (new.pk, 0), (new.pk, 4), (old.pk, 0)]
    assert listed(client) == order
    address = "/mistakes/next/"
    for match, index in [*order, order[0]]:
        assert client.get(address).url == f"/matches/{match}/try/{index}/?queue"
        address = f"/mistakes/next/{exercises.own_exercise(anna.pk, match, index).pk}/"
    Exercise.objects.exclude(index=2).update(status="solved")
    assert "only position left" in client.get(address, follow=True).text
    Exercise.objects.update(status="solved")
    assert "Nothing to solve" in client.get(address, follow=True).text
    assert listed(client, "?show=solved&page=nonsense") == order
    client.force_login(bert)
    assert listed(client, "?show=solved") == [(new.pk, 1)]
    client.logout()
    assert client.get("/mistakes/").url.startswith("/login/")


@each_game
def test_finding_the_move_solves_it_once_and_for_good(client, anna, rules):
    address, played, better = opening_mistake(anna, rules=rules)
    assert "better" not in client.post(f"{address}verdict.json?move={played}").json()
    client.get(f"{address}verdict.json?move={better}")
    assert solved_on_profile(client, anna) == 0
    for _ in range(2):
        assert "Solved" in client.post(f"{address}verdict.json?move={better}").json()["note"]
        client.post(f"{address}answer/")
    assert listed(client) == []
    client.logout()
    assert solved_on_profile(client, anna) == 1


def test_a_move_found_after_seeing_the_answer_does_not_count(client, anna):
    address, _, better = opening_mistake(anna)
    assert client.post(f"{address}answer/").json() == {"better": better}
    assert "not count" in client.post(f"{address}verdict.json?move={better}").json()["note"]
    assert (len(listed(client, "?show=shown")), solved_on_profile(client, anna)) == (1, 0)


def test_what_others_try_and_see_changes_nobodys_queue(client, anna, bert):
    address, _, better = opening_mistake(anna)
    for become in (lambda: client.force_login(bert), client.logout):
        become()
        assert "/mistakes/" not in client.get(address).text
        assert not client.post(f"{address}verdict.json?move={better}").json()["note"]
        assert client.post(f"{address}answer/").json() == {"better": better}
    assert Exercise.objects.get().status == "open"


def test_it_outlasts_voiding_follows_a_merge_is_downloaded_and_goes_with_erasure(anna, bert):
    twin = Player.objects.create_user("Anna B")
    match = reviewed(finished(twin, bert), mark(0), mark(1, seat=1))
    Exercise.objects.update(status="solved")
    void(match)
    agreeing(Merge(anna, twin))
    assert own_data(anna)["mistakes"] == [
        {"match": match.pk, "index": 0, "cost": 0.2, "status": "solved"}
    ]
    later = finished(anna)
    identity.erase(anna)
    reviewed(later, mark(0))
    assert [each.seat.player for each in Exercise.objects.all()] == [bert]


def test_a_member_asks_for_their_latest_few_and_no_more_meanwhile(client, anna, bert):
    own = [finished(anna).pk for _ in range(my_mistakes.ASKED_AT_ONCE + 1)]
    finished(bert)
    void(finished(anna))
    start_match([anna.pk, "easy"])
    assert f"{len(own)} of your matches" in client.get("/mistakes/").text
    for _ in range(2):
        assert "being reviewed" in client.post("/mistakes/review/", follow=True).text
    assert [review.pk for review in reviewer.queue()] == own[:0:-1]
    reviewer.work_through_queue(finding_fault)
    assert "1 of your matches has" in client.get("/mistakes/").text


def test_a_full_queue_is_explained(client, anna, monkeypatch):
    monkeypatch.setattr(reviewer, "LONGEST_QUEUE", 0)
    finished(anna)
    assert "Many reviews are waiting" in client.post("/mistakes/review/", follow=True).text


def test_more_mistakes_cost_no_more_queries(client, anna):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in ("/mistakes/", "/mistakes/next/", f"/players/{anna.pk}/"):
                client.get(address)
        return len(made)

    reviewed(finished(anna), mark(0))
    few = queries()
    for _ in range(3):
        reviewed(finished(anna), *map(mark, range(10)))
    assert queries() == few


def test_the_result_leads_to_the_review_only_once_the_match_is_over(client, anna, bert):
    cleo = Player.objects.create_user("Cleo")
    match = start_match([anna.pk, bert.pk, cleo.pk])
    address = match.get_absolute_url()
    resign_player(anna.pk)
    page = client.get(f"{address}?review").text
    assert "The review comes when the match is over." in page
    assert "?review" not in page
    for route in ("review/", "try/0/answer/", "try/0/verdict.json?move=take"):
        assert client.post(address + route).status_code == 404
    resign_player(bert.pk)
    link = re.compile(r'\?review">\s*([\w ]+)')
    assert link.findall(client.get(f"{address}table/").text) == ["Your costliest move"]
    client.logout()
    assert link.findall(client.get(f"{address}table/").text) == ["Replay and review"]


def test_earlier_releases_reviews_lose_their_marks_on_stand_ins(anna, bert):
    def stored(status, *marks):
        match = finished(anna, bert, moves=6, by_stand_in=[2])
        fields = {"positions": 8, "positions_done": 5, "chances": [[0.5, 0.5]] * 5}
        return Review.objects.create(match=match, status=status, mistakes=marks, **fields)

    fair, room_left, full, half_made = reviews = (
        stored("done", mark(0), mark(1, seat=1)),
        stored("done", mark(0), mark(2)),
        stored("done", mark(0), mark(2), mark(4)),
        stored("running", mark(0), mark(2), mark(4)),
    )
    identity.erase(bert)
    for step in import_module("game.review.migrations.0003_own_mistakes").Migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))
    for review in reviews:
        review.refresh_from_db()
    assert [(each.status, [m["index"] for m in each.mistakes]) for each in reviews] == [
        *(("done", [0, 1]), ("done", [0]), ("queued", []), ("running", [0, 4]))
    ]
    assert [each.seat.match_id for each in Exercise.objects.order_by("seat")] == [
        *(fair.pk, room_left.pk)
    ]
    reviewer.work_through_queue(finding_fault)
    for review in (full, half_made):
        review.refresh_from_db()
        assert (review.status, len(review.chances)) == ("done", 8)
        assert Exercise.objects.filter(seat__match=review.pk).exclude(index=2).exists()
