"""What an attentive player remembers: who picked up which cards, and how each of them chose."""

from dataclasses import dataclass
from typing import NamedTuple

from game.bots.bits import ALL_CARDS, BIT, Play, each_bit, mask_of, play_of, suit_mask
from game.bots.playout import next_seats
from game.engine import SHARES, Action, View


class Decision(NamedTuple):
    """A past move, with the arguments that a Policy would have had."""

    hand: int  # Without the cards that are still unseen today.
    trump: int
    top: int
    rival: int  # The right number of cards, but the unseen ones are stand-ins.
    play: Play


@dataclass(frozen=True, slots=True)
class Memory:
    """What a seat remembers, in lists indexed by seat.

    An unseen card has not moved since the deal.
    """

    known: list[int]
    unknown_counts: list[int]  # Unseen cards in the hand; a face-down trump is not counted.
    unseen: int
    decisions: list[list[Decision]]


def remember(view: View) -> Memory:
    seats = range(len(view.places))
    known = list(map(mask_of, view.known))
    # Cards that came out of a hand without ever having been seen were dealt to it.
    dealt, unseen = [0 for _ in seats], ALL_CARDS
    for seat, move, shown, _ in view.history:
        dealt[seat] |= mask_of(move.cards) & unseen
        unseen &= ~mask_of(move.cards + shown)
    if view.seat is not None:
        known[view.seat] = mask_of(view.hand)
        dealt[view.seat] |= known[view.seat] & unseen
    unseen &= ~sum(known) & ~mask_of(view.pile)
    unknown_counts = [
        view.card_counts[seat] - known[seat].bit_count() - view.has_face_down[seat]
        for seat in seats
    ]
    return Memory(known, unknown_counts, unseen, _decisions(view, dealt, unseen))


def _decisions(view: View, dealt: list[int], unseen: int) -> list[list[Decision]]:
    players = len(dealt)
    hands, counts, trumps = dealt[:], list(SHARES[players]), [0] * players
    gone: list[int | None] = [None] * players
    following = next_seats(gone)
    stand_ins = list(each_bit(unseen))
    pile: list[int] = []
    decisions: list[list[Decision]] = [[] for _ in dealt]
    for seat, move, shown, cleared in view.history:
        if move.action is not Action.RESIGN:
            after = following[seat]
            rival = hands[after] + sum(stand_ins[: counts[after] - hands[after].bit_count()])
            top = pile[-1] if pile else 0
            decisions[seat].append(Decision(hands[seat], trumps[seat], top, rival, play_of(move)))
        hands[seat] += mask_of(shown) - mask_of(move.cards)
        if move.gets_trump:
            trumps[seat] = suit_mask(view.trump_suits[seat])
        elif move.action is Action.TAKE:
            counts[seat] += len(shown)
            del pile[-len(shown) :]
        else:
            counts[seat] -= len(move.cards)
            pile += [BIT[card] for card in move.cards]
        if cleared:
            pile.clear()
        if move.action is Action.RESIGN or not counts[seat]:
            gone[seat] = players
            following = next_seats(gone)
    return decisions
