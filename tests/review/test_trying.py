import json
import re
from concurrent.futures import Future

import pytest
from django.utils import timezone

from game.engine import DUDAK, view_of
from game.matches.lifecycle import abort_match, start_match
from game.models import Match, Move
from game.review import trying
from game.review.models import Review
from game.review.searching import turn_to_search
from game.runtime.jobs import JobFailed
from tests.bots.games import wild_record

pytestmark = pytest.mark.django_db

RECORD = wild_record(3, players=2, resignations=0)
INDEX = 2
STATE = list(RECORD.positions())[INDEX]
VIEW = view_of(STATE, STATE.turn)


@pytest.fixture
def address():
    return address_of(RECORD)


def address_of(record):
    match = start_match(["easy", "easy"], deal=record.deal)
    for number, text in enumerate(record.moves[:8], start=1):
        Move.objects.create(match=match, number=number, text=text, by="bot", at=timezone.now())
    abort_match(match.pk, Match.AbortReason.ADMIN)
    moves = {"played": record.moves[INDEX], "better": str(VIEW.legal[0])}
    mistake = {"index": INDEX, "seat": VIEW.seat, "cost": 0.2, **moves}
    Review.objects.create(match=match, status="done", positions=9, mistakes=[mistake])
    return f"/matches/{match.pk}/try/{INDEX}/"


def test_the_position_is_as_its_player_saw_it(client, address):
    data = re.search(r'id="position"[^>]*>(.*?)</script>', client.get(address).text)[1]
    state = json.loads(data)["state"]
    assert (state["hand"], state["legal"]) == (list(VIEW.hand), [str(m) for m in VIEW.legal])
    seen = {card for event in VIEW.history for card in (*event.shown, *event.move.cards)}
    hidden = {*STATE.hands[1 - VIEW.seat], *filter(None, STATE.face_down)} - seen
    assert hidden
    assert not hidden & set(re.findall(r"\w+", data))


def test_a_move_of_dudak_is_tried_by_its_rules(client):
    address = address_of(wild_record(3, players=2, resignations=0, rules=DUDAK))
    data = re.search(r'id="position"[^>]*>(.*?)</script>', client.get(address).text)[1]
    assert json.loads(data)["state"]["rules"] == "dudak"
    assert "no trump card" in client.get(f"{address}verdict.json?move=reveal").json()["refused"]


def test_only_a_marked_move_of_a_finished_review_can_be_tried(client, address):
    assert client.get(address.replace(f"try/{INDEX}", "try/0")).status_code == 404
    Review.objects.update(status="running")
    assert client.get(address).status_code == 404
    assert client.get(f"{address}verdict.json?move=take").status_code == 404


@pytest.mark.parametrize("move", ["", "nonsense", "resign 0", "beat H7 H7"])
def test_what_is_no_move_there_is_refused(client, address, move):
    assert client.get(f"{address}verdict.json", {"move": move}).json().keys() == {"refused"}


def test_a_comparison_does_not_wait_behind_a_hint(client, address):
    with turn_to_search():
        assert client.get(f"{address}verdict.json?move={VIEW.legal[0]}").status_code == 503


def test_a_failed_comparison_can_be_asked_for_again(client, address, monkeypatch):
    def dying(*arguments):
        work = Future()
        work.set_exception(JobFailed())
        return work

    ask = {"move": str(VIEW.legal[0])}
    monkeypatch.setattr(trying.thinkers, "in_background", dying)
    assert client.get(f"{address}verdict.json", ask).status_code == 503
    monkeypatch.undo()
    try:
        assert client.get(f"{address}verdict.json", ask).json()["found"]
    finally:
        trying.thinkers.close()
