"""The rules again, on bitmasks, for playing a position out many thousand times a second."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.bots.bits import SUIT_OF, Play
from game.engine import PEPAN_DURAK, TURN_LIMIT, Rules
from game.engine.places import by_fewest_cards

# Chooses a legal Play from: the hand, the trump suit (0 without one), the top card (0 when
# leading) and all the cards of the next player.
Policy = Callable[[int, int, int, int], Play]


@dataclass(slots=True)
class Position:
    """One way that the cards may lie. Lists other than `pile` are indexed by seat."""

    cards: list[int]  # The face-down trump included.
    face_down: list[int]
    trumps: list[int]  # The whole suit, or 0.
    places: list[int | None]
    pile: list[int]
    turn: int
    turns_played: int
    rules: Rules = PEPAN_DURAK

    def copy(self) -> "Position":
        return Position(
            self.cards.copy(),
            self.face_down.copy(),
            self.trumps.copy(),
            self.places.copy(),
            self.pile.copy(),
            self.turn,
            self.turns_played,
            self.rules,
        )


def next_seats(places: Sequence[int | None]) -> list[int]:
    """For each seat, the next one that is still in the game."""
    playing = [seat for seat, place in enumerate(places) if place is None]
    return [
        next((other for other in playing if other > seat), playing[0])
        for seat in range(len(places))
    ]


def play_out(
    position: Position,
    policies: Sequence[Policy],
    until_out: int | None = None,
    turn_limit: int = TURN_LIMIT,
) -> None:
    """Play on, in place, until the game is over or the seat `until_out` has gone out."""
    cards, face_down, trumps = position.cards, position.face_down, position.trumps
    places, pile = position.places, position.pile
    seat, turns = position.turn, position.turns_played
    following, best_place, playing = _ORDER[tuple(places)]
    top = pile[-1] if pile else 0

    while turns < turn_limit:
        held, trump, after = cards[seat], trumps[seat], following[seat]
        under, card = policies[seat](
            held if trump else held ^ face_down[seat], trump, top, cards[after]
        )
        if card:
            if under:
                pile.append(under)
            pile.append(card)
            top = card
            cards[seat] = held = held - under - card
            if not held:
                places[seat] = best_place
                if position.rules.going_out_clears_pile:
                    pile.clear()
                    top = 0
                if playing == 2:
                    places[after] = best_place + 1
                if playing == 2 or seat == until_out:
                    position.turn, position.turns_played = after, turns + 1
                    return
                following, best_place, playing = _ORDER[tuple(places)]
        elif under:
            trumps[seat] = SUIT_OF[face_down[seat]] if face_down[seat] else under
            face_down[seat] = 0
            continue
        elif trump or not position.rules.takes_run_without_trump:
            cards[seat] = held + sum(pile)
            pile.clear()
            top = 0
        else:
            suit = SUIT_OF[top]
            while top & suit:
                held += pile.pop()
                top = pile[-1] if pile else 0
            cards[seat] = held
        seat = after
        turns += 1

    position.turn, position.turns_played = seat, turns
    places[:] = by_fewest_cards(tuple(places), [held.bit_count() for held in cards])


def score(place: int | None, players: int) -> float:
    """1 for the first place, down in equal steps to 0 for the last."""
    return (players - (place or players)) / (players - 1)


class _Orders(dict[tuple[int | None, ...], tuple[list[int], int, int]]):
    """By the places so far: who follows whom, the best open place, and how many still play."""

    def __missing__(self, places: tuple[int | None, ...]) -> tuple[list[int], int, int]:
        best_place = min(set(range(1, len(places) + 1)) - set(places))
        self[places] = order = next_seats(places), best_place, places.count(None)
        return order


_ORDER = _Orders()
