import random
from itertools import islice

import pytest

from game.bots.baseline import baseline_move
from game.bots.bits import REVEALING, mask_of
from game.bots.guesses import any_positions, likely_guesses
from game.bots.levels import LEVELS, choose
from game.bots.memory import remember
from game.bots.playout import play_out
from game.bots.policies import habits_for
from game.bots.search import Budget
from game.bots.trees import Trees
from game.bots.trials import is_open_duel
from game.engine import play, shuffle, start, view_of
from game.review.estimates import position_of
from tests.bots.games import live_states, redealt


@pytest.mark.parametrize("level", LEVELS)
def test_redealing_the_unseen_cards_changes_no_choice(level):
    rng, own_trump_changed = random.Random(0), 0
    for state in live_states(range(18), every=6):
        seat = state.turn
        other = redealt(state, seat, rng)
        own_trump_changed += other.face_down[seat] != state.face_down[seat]
        first, second = (
            choose(level, view_of(world, seat), random.Random(7), Budget(playouts=60))
            for world in (state, other)
        )
        assert first == second
        assert first in view_of(state, seat).legal
    assert own_trump_changed > 10


def test_memory_holds_exactly_the_cards_that_were_seen_to_enter_a_hand():
    for state in live_states(range(30)):
        shown = {card for event in state.history for card in event.shown}
        assert remember(view_of(state, state.turn)).known == [
            mask_of(card for card in hand if card in shown or seat == state.turn)
            for seat, hand in enumerate(state.hands)
        ]


def test_every_guess_fits_the_view():
    rng = random.Random(0)
    for state in live_states(range(30), every=4):
        view, truth = view_of(state, state.turn), position_of(state)
        known = remember(view).known
        likely = [guess.position for guess in islice(likely_guesses(view, rng), 3)]
        for guess in (*likely, *islice(any_positions(view, rng), 3)):
            assert tuple(cards.bit_count() for cards in guess.cards) == view.card_counts
            every_card = sum(guess.cards) + sum(guess.pile)
            cleared = sum(len(event.cleared) for event in state.history)
            assert every_card.bit_count() == 32 - len(state.discarded) - cleared
            assert all(cards & sure == sure for cards, sure in zip(guess.cards, known, strict=True))
            assert list(map(bool, guess.face_down)) == list(map(bool, truth.face_down))
            assert guess.cards[view.seat] - guess.face_down[view.seat] == mask_of(view.hand)


def test_a_duel_is_open_only_where_every_guess_is_the_truth():
    rng, kinds = random.Random(0), set()
    for state in live_states(range(60), every=3):
        view = view_of(state, state.turn)
        if is_open_duel(view):
            assert next(any_positions(view, rng)) == position_of(state)
        if state.places.count(None) == 2 and not state.rules.has_trump_cards:
            assert is_open_duel(view) or state.discarded
            kinds.add((is_open_duel(view), len(state.places)))
    assert kinds >= {(True, 2), (True, 3), (True, 4), (False, 3)}


def test_guesses_favour_hands_that_explain_the_moves_so_far():
    rng = random.Random(0)
    right = {"likely": 0, "any": 0}
    for _ in range(20):
        state = start(shuffle(4, rng))
        while state.turns_played < 8:
            state = play(state, baseline_move(view_of(state, state.turn)))
        view, truth = view_of(state, 0), position_of(state).cards
        sources = {
            "likely": (guess.position for guess in likely_guesses(view, rng)),
            "any": any_positions(view, rng),
        }
        for name, source in sources.items():
            for guess in islice(source, 50):
                right[name] += sum((guess.cards[s] & truth[s]).bit_count() for s in (1, 2, 3))
    assert right["likely"] > 1.05 * right["any"]


def test_a_later_reveal_does_not_rest_on_the_trump_that_a_guess_drew():
    """Two guesses that differ only in the face-down cards must get the same decisions."""
    state = start(shuffle(2, random.Random(3)))
    first = (0, mask_of(state.hands[0][:1]))

    def decisions_until_reveal(swapped):
        position = position_of(state)
        if swapped:
            both = sum(position.face_down)
            position.cards = [cards ^ both for cards in position.cards]
            position.face_down.reverse()
        trees, made = Trees(habits_for(state.rules)), []

        def bot(hand, trump, top, rival):
            decision = trees.decide(hand, trump, top, rival)
            if not trump:
                made.append(decision)
            return decision

        def taker(hand, trump, top, rival):
            return (0, 0) if top else (0, hand & -hand)

        for number in range(200):
            trees.begin(first)
            play_out(position.copy(), [bot, taker], turn_limit=6)
            trees.learn(number % 3 / 4)
        return made

    assert REVEALING in decisions_until_reveal(swapped=False)
    assert decisions_until_reveal(swapped=False) == decisions_until_reveal(swapped=True)
