"""Positions for the tests of computer players and reviews."""

import random
from dataclasses import replace
from functools import cache

from game.bots.baseline import stand_in_move
from game.engine import (
    DECK,
    DUDAK,
    Action,
    Event,
    Move,
    Record,
    State,
    in_order,
    parse_card,
    play,
    shuffle,
    start,
    view_of,
)
from tests.support.games import rules_of


def position(mine, theirs, pile="", turns_played=20):
    """Two players. Seat 0 is on turn with acorns as trump; seat 1 has bells."""
    mine, theirs, pile = (tuple(map(parse_card, text.split())) for text in (mine, theirs, pile))
    return State(
        hands=(mine, theirs),
        face_down=(None, None),
        trumps=(parse_card("A7"), parse_card("B7")),
        trump_suits=("A", "B"),
        places=(None, None),
        pile=pile,
        turns_played=turns_played,
    )


def undeclared(*hands, pile=""):
    """A position of Dudák with no trump yet. A further seat has gone out with all other cards."""
    held = tuple(in_order(map(parse_card, hand.split())) for hand in hands)
    on_pile = tuple(map(parse_card, pile.split()))
    gone = [card for card in DECK if card not in sum(held, on_pile)]
    out = Event(len(hands), Move(Action.BEAT, tuple(gone)), cleared=tuple(gone))
    nothing_yet = (None,) * (len(hands) + 1)
    return State(
        hands=(*held, ()),
        face_down=nothing_yet,
        trumps=nothing_yet,
        trump_suits=nothing_yet,
        places=(*nothing_yet[1:], 1),
        pile=on_pile,
        history=(out,),
        rules=DUDAK,
    )


@cache
def wild_record(seed, players=None, resignations=0.02, rules=None):
    """A whole game with odd moves in it, and now and then a resignation."""
    rng = random.Random(seed)
    deal = shuffle(players or 2 + seed % 3, rng, rules or rules_of(seed))
    state, moves = start(deal), []
    while not state.over:
        move = stand_in_move(view_of(state, state.turn), rng)
        if rng.random() < resignations:
            playing = [seat for seat, place in enumerate(state.places) if place is None]
            move = Move(Action.RESIGN, seat=rng.choice(playing))
        moves.append(str(move))
        state = play(state, move)
    return Record(tuple(f"Seat {n}" for n in range(len(deal.hands))), deal, tuple(moves))


def live_states(seeds, every=1):
    for seed in seeds:
        yield from list(wild_record(seed).positions())[:-1][seed % every :: every]


def redealt(state, seat, rng):
    """The same game, but with every card that `seat` has not seen dealt anew."""
    seen = {*state.hands[seat]}
    for event in state.history:
        seen.update(event.move.cards, event.shown)
    everywhere = [*sum(state.hands, ()), *filter(None, state.face_down), *state.discarded]
    unseen = [card for card in everywhere if card not in seen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return replace(
        state,
        hands=tuple(in_order(swap.get(card, card) for card in hand) for hand in state.hands),
        face_down=tuple(swap.get(card) for card in state.face_down),
        discarded=tuple(swap.get(card, card) for card in state.discarded),
    )
