import random

import pytest

from benchmarks.soak.audit import miscounted_results
from benchmarks.soak.evidence import Evidence, StoredMove, cards_in
from game.engine import shuffle

DEAL = shuffle(2, random.Random(1))
LED, KEPT = DEAL.hands[0][:2]
STORED = [StoredMove("reveal", "person"), StoredMove(f"lead {LED}", "person")]


@pytest.fixture
def evidence():
    evidence = Evidence(7, DEAL)
    for version, move in enumerate(STORED):
        evidence.note_sent(0, move.text, version)
    return evidence


def show(evidence, *moves):
    frame = {"type": "state", "history": [{"move": move} for move in moves]}
    evidence.note_frame(None, frame, len(moves))


def test_cards_are_found_wherever_and_however_they_are_written():
    frame = {"a": [{"H7": None}, "beat l10,BU"], "message": "Not the\nKing of acorns.", "n": 7}
    assert cards_in(frame) == {"H7", "L10", "BU", "AK"}
    assert cards_in({"names": ["Laura", "Bob", "H70", "back"]}) == set()


@pytest.mark.parametrize(
    ("seat", "card", "version", "hidden"),
    [
        (0, KEPT, 0, False),
        (1, KEPT, 2, True),
        (None, KEPT, 2, True),
        (0, DEAL.trumps[0], 0, True),
        (1, DEAL.trumps[0], 1, False),
        (1, DEAL.trumps[1], 2, True),
        (None, LED, 1, True),
        (None, LED, 2, False),
    ],
)
def test_a_card_is_a_leak_unless_dealt_to_the_viewer_or_already_public(
    evidence, seat, card, version, hidden
):
    evidence.note_frame(seat, {"type": "pong", "extra": [card]}, version)
    assert bool(list(evidence.leaks(STORED))) == hidden


def test_moves_that_were_shown_and_stored_pass(evidence):
    show(evidence, "reveal", f"lead {LED}")
    assert not list(evidence.lost_moves(STORED))


@pytest.mark.parametrize("in_its_place", [[], [StoredMove(f"lead {KEPT}", "stand_in")]])
def test_a_shown_move_that_is_not_stored_is_lost(evidence, in_its_place):
    show(evidence, "reveal", f"lead {LED}")
    [fault] = evidence.lost_moves([STORED[0], *in_its_place])
    assert f"move 2 was shown as lead {LED}" in fault


def test_a_stored_move_that_nobody_sent_at_that_version_is_a_fault(evidence):
    evidence.note_sent(1, "take", 1)
    [fault] = evidence.lost_moves([*STORED, StoredMove("take", "person")])
    assert "nobody sent take as move 3" in fault


@pytest.mark.parametrize(
    ("rows", "faults"),
    [
        ([[1, 5, 1], [3, 5, 2]], 0),
        ([[1, 5, 1]], 1),
        ([[1, 5, 1], [3, 5, 3]], 2),
        ([[1, 5, 1], [2, 5, 2], [3, 5, 2]], 1),
    ],
    ids=["right", "unrated", "counted twice", "friendly rated"],
)
def test_each_rated_result_counts_once(rows, faults):
    matches = [
        {"rated": n != 2, "status": "finished", "sequence": n, "seats": [{"player_id": 5}]}
        for n in (3, 2, 1)
    ]
    assert len(list(miscounted_results(matches, rows))) == faults
