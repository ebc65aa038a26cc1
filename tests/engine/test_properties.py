import random
from dataclasses import replace
from functools import reduce

from game.engine import (
    DECK,
    REVEAL,
    SUITS,
    TAKE,
    TURN_LIMIT,
    Action,
    Deal,
    IllegalMove,
    Move,
    in_order,
    legal_moves,
    play,
    shuffle,
    start,
    view_of,
)
from tests.support.games import game

EVERY_MOVE = [
    REVEAL,
    TAKE,
    *(Move(Action.DECLARE, suit=suit) for suit in SUITS),
    *(Move(action, (card,)) for action in (Action.LEAD, Action.BEAT) for card in DECK),
    *(Move(Action.BEAT, (first, second)) for first in DECK for second in DECK),
]


def test_all_32_cards_are_always_accounted_for():
    for seed in range(60):
        for state in game(seed):
            held = [card for hand in state.hands for card in hand]
            cleared = [card for event in state.history for card in event.cleared]
            found = [*held, *filter(None, state.face_down), *state.pile, *state.discarded, *cleared]
            assert in_order(found) == DECK


def test_every_game_ends_with_everyone_placed():
    endings = [list(game(seed))[-1] for seed in range(60)]
    for state in endings:
        assert all(p == 1 + sum(other < p for other in state.places) for p in state.places)
    assert len({(state.rules, state.turns_played == TURN_LIMIT) for state in endings}) == 4


def test_a_move_is_accepted_exactly_when_it_is_legal():
    def accepted(state, move):
        try:
            return bool(play(state, move))
        except IllegalMove:
            return False

    for seed in range(12):
        positions = list(game(seed))
        for state in positions[:-6:17] + positions[-6:]:
            assert {m for m in EVERY_MOVE if accepted(state, m)} == set(legal_moves(state))


def test_the_cards_that_declaring_would_let_beat_are_those_that_it_does():
    def beaters(state):
        return {move.cards[0] for move in legal_moves(state) if move.action is Action.BEAT}

    found = 0
    for seed in range(24):
        for state in game(seed)[:-1][:20]:
            declared = [play(state, move) for move in legal_moves(state) if move.suit]
            gained = in_order(set().union(*map(beaters, declared)) - beaters(state))
            found += bool(gained)
            for seat in (None, *range(len(state.hands))):
                assert view_of(state, seat).beaters_if_declared == (
                    gained if seat == state.turn else ()
                )
    assert found > 50


def redealt(state, viewer, rng):
    others = [hand for seat, hand in enumerate(state.hands) if seat != viewer]
    unseen = [*sum(others, ()), *filter(None, state.face_down), *state.discarded]
    rng.shuffle(unseen)
    return replace(
        state,
        hands=tuple(
            hand if seat == viewer else in_order([unseen.pop() for _ in hand])
            for seat, hand in enumerate(state.hands)
        ),
        face_down=tuple(card and unseen.pop() for card in state.face_down),
        discarded=tuple(unseen),
    )


def test_redealing_what_a_viewer_cannot_see_never_changes_their_view():
    rng = random.Random(0)
    for seed in range(24):
        for state in game(seed):
            for viewer in (None, *range(len(state.hands))):
                assert view_of(redealt(state, viewer, rng), viewer) == view_of(state, viewer)


def dealt_otherwise(first, history, rng):
    """The same moves played from another deal, which agrees only in the cards that have shown."""
    seen = {card for event in history for card in (*event.move.cards, *event.shown)}
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in first.hands)
    deal = Deal(hands, tuple(swap.get(card, card) for card in first.face_down if card), first.rules)
    return reduce(play, (event.move for event in history), start(deal))


def test_known_cards_are_true_and_whole_and_say_nothing_of_the_deal():
    rng, moved = random.Random(0), 0
    for seed in range(24):
        positions = list(game(seed))
        for state in positions[:30:2] + positions[-1:]:
            shown = {card for event in state.history for card in event.shown}
            known = tuple(tuple(card for card in hand if card in shown) for hand in state.hands)
            other = dealt_otherwise(positions[0], state.history, rng)
            moved += other.hands != state.hands
            for viewer in (None, *range(len(state.hands))):
                assert view_of(state, viewer).known == view_of(other, viewer).known == known
    assert moved > 200


def test_redealing_never_changes_a_refusal_either():
    def answer(state, move, seat):
        try:
            play(state, move, seat)
        except IllegalMove as refusal:
            return str(refusal)
        return None

    rng = random.Random(0)
    for seed in range(12):
        for state in list(game(seed))[:30]:
            for seat in range(len(state.hands)):
                other = redealt(state, seat, rng)
                for move in rng.sample(EVERY_MOVE, 20):
                    assert answer(other, move, seat) == answer(state, move, seat)


def test_printing_a_state_or_a_deal_shows_no_card():
    deal = shuffle(4, random.Random(0))
    assert not [card for card in DECK if card in f"{deal} {start(deal)}"]
