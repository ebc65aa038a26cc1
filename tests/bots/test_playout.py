import random
from unittest.mock import ANY

import pytest

from game.bots.baseline import baseline_move
from game.bots.bits import move_of, play_of
from game.bots.memory import remember
from game.bots.playout import next_seats, play_out
from game.bots.policies import habits_for
from game.engine import TURN_LIMIT, Action, legal_moves, play, shuffle, start, view_of
from game.review.estimates import position_of
from tests.bots.games import live_states, wild_record
from tests.support.games import each_game


def arguments(state):
    """What a Policy must be given in this State."""
    position, seat = position_of(state), state.turn
    return (
        position.cards[seat] - position.face_down[seat],
        position.trumps[seat],
        position.pile[-1] if position.pile else 0,
        position.cards[next_seats(state.places)[seat]],
    )


def play_in_step_with_the_engine(state, rng):
    """Make the same random moves in both, comparing the whole position before each."""
    position = position_of(state)

    def policy_of(seat):
        def policy(*given):
            nonlocal state
            assert (seat, given) == (state.turn, arguments(state))
            assert_same_cards(position, state)
            move = rng.choice(legal_moves(state))
            state = play(state, move)
            return play_of(move)

        return policy

    play_out(position, [policy_of(seat) for seat in range(len(state.places))])
    assert state.over
    assert_same_cards(position, state)
    assert position.turns_played == state.turns_played
    return state


def assert_same_cards(position, state):
    expected = position_of(state)
    for field in ("cards", "face_down", "trumps", "places", "pile"):
        assert getattr(position, field) == getattr(expected, field), field


@pytest.mark.parametrize("players", [2, 3, 4])
@each_game
def test_playout_equals_the_engine_from_the_deal(players, rules):
    rng = random.Random(players)
    deals = [shuffle(players, rng, rules) for _ in range(24)]
    endings = [play_in_step_with_the_engine(start(deal), rng) for deal in deals]
    assert {state.turns_played == TURN_LIMIT for state in endings} == {True, False}


def test_playout_equals_the_engine_after_resignations():
    states = [state for state in live_states(range(60), every=5) if state.discarded]
    assert len(states) > 10
    assert len({state.rules for state in states}) == 2
    for state in states:
        play_in_step_with_the_engine(state, random.Random(1))


def test_memory_recalls_each_decision_as_the_engine_had_it():
    for seed in range(30):
        states = list(wild_record(seed).positions())
        last = states[len(states) * 3 // 4]
        memory = remember(view_of(last, None))
        decisions = [iter(each) for each in memory.decisions]
        for state, event in zip(states, last.history, strict=False):
            if event.move.action is not Action.RESIGN:
                hand, trump, top, rival = arguments(state)
                recalled = next(decisions[event.seat])
                assert recalled == (hand & ~memory.unseen, trump, top, ANY, play_of(event.move))
                # Too few cards may still be unseen to stand in for one that lay face down.
                assert 0 <= rival.bit_count() - recalled.rival.bit_count() <= 1
        assert not [left for each in decisions for left in each]


def test_cheapest_is_the_baseline_player():
    for state in live_states(range(60)):
        move = move_of(habits_for(state.rules).cheapest(*arguments(state)), leading=not state.pile)
        assert move == baseline_move(view_of(state, state.turn))


def test_policies_and_candidates_are_legal():
    for state in live_states(range(60)):
        given, habits = arguments(state), habits_for(state.rules)
        plays = {habits.patient(*given), habits.sensible(*given), *habits.candidates(*given[:3])}
        assert set() < set(habits.likely_slips(*given[:3])) <= plays
        assert {move_of(p, leading=not state.pile) for p in plays} <= set(legal_moves(state))
