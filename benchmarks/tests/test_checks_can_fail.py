import random
from dataclasses import replace

import pytest

from benchmarks.soak.audit import miscounted_results
from benchmarks.soak.evidence import Evidence, StoredMove, cards_in
from benchmarks.soak.night_record import Chair, NightRecord, Round, Seat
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


def night(**changes):
    """One round of one deal at each of two tables, played as planned."""
    places = [(1, 10, 1), (2, 10, 2), (3, 11, 1), (4, 11, 2)]
    chairs = [Chair(player, table, True, True, 1) for player, table, _ in places]
    seats = [Seat(player, table, 1, table, "finished", place) for player, table, place in places]
    record = NightRecord(5, False, 1, 0, [], [], [Round(1, True, True, False)], chairs, seats)
    added = {key: getattr(record, key) + more for key, more in changes.items() if key != "is_open"}
    return replace(record, **changes | added)


def open_chair(table):
    return Chair(1, table, False, False, 1)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, None),
        ({"chairs": [open_chair(12)]}, None),
        ({"seats": [Seat(1, 11, 1, 20, "aborted", None)]}, None),
        ({"seats": [Seat(1, 12, 2, 20, "live", None)]}, None),
        ({"chairs": [open_chair(12), open_chair(13)]}, "player 1 sits at the tables [12, 13]"),
        ({"seats": [Seat(1, 11, 1, 20, "live", None)]}, "player 1 played at the tables [10, 11]"),
    ],
)
def test_two_chairs_at_once_or_two_tables_in_a_round_are_a_double_seating(changes, fault):
    assert [fault in each for each in night(**changes).seated_twice()] == [True] * bool(fault)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({}, None),
        ({"rounds_due": 1, "is_open": True}, None),
        ({"rounds_due": 1}, "ended after 1 rounds of 2"),
        ({"rounds": [Round(2, False, False, False)], "is_open": True}, "began 2 rounds of 1"),
        ({"seats": [Seat(1, 10, 1, 20, "finished", 1)]}, "table 10 played 2 deals of 1"),
        ({"chairs": [open_chair(12)]}, "a table of it has not"),
    ],
)
def test_a_night_must_play_what_was_planned_and_no_more(changes, fault):
    assert [fault in each for each in night(**changes).wrong_length()] == [True] * bool(fault)


def test_dealing_and_aborting_for_ever_is_no_progress():
    again = night(chairs=[open_chair(12)], seats=[Seat(1, 12, 1, 20, "aborted", None)])
    assert again.progress == night().progress != night(moves=1).progress


def test_an_entered_deal_must_have_been_sent_under_its_number():
    twice = [Seat(p, 12, 1, match, "finished", p, 9) for match in (20, 21) for p in (1, 2)]
    sent = {(12, 1): [{1: 1, 2: 2}]}
    assert not list(night(seats=twice[:2]).deals_nobody_entered(sent))
    [fault] = night(seats=twice).deals_nobody_entered(sent)
    assert "as deal 2 of table 12" in fault
