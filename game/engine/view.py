"""What one seat, or a spectator, may know."""

from dataclasses import dataclass

from game.engine.cards import Card, in_order
from game.engine.games import Rules
from game.engine.moves import Action, Event, Move
from game.engine.rules import beaters_if_declared, cards_to_take, legal_moves
from game.engine.state import State


@dataclass(frozen=True, slots=True)
class View:
    """The allow-list: a viewer learns these fields and nothing else."""

    rules: Rules
    seat: int | None  # None for a spectator.
    hand: tuple[Card, ...]
    legal: tuple[Move, ...]  # Empty unless it is this seat's turn.
    beaters_if_declared: tuple[Card, ...]  # Likewise. Cards that would beat only as trumps.
    turn: int | None
    pile: tuple[Card, ...]
    takes: int  # How many cards the seat on turn would get by taking.
    card_counts: tuple[int, ...]  # A face-down trump is counted.
    has_face_down: tuple[bool, ...]
    trumps: tuple[Card | None, ...]  # The trump card. None until revealed, for the owner too.
    trump_suits: tuple[str | None, ...]
    places: tuple[int | None, ...]
    turns_played: int
    history: tuple[Event, ...]

    @property
    def trump_suit(self) -> str | None:
        """This seat's trump suit, once it has one."""
        return None if self.seat is None else self.trump_suits[self.seat]

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """For each seat, the cards that everyone saw enter its hand, and not yet leave it.

        It reads only the public moves, so it is the same for every viewer.
        """
        hands: list[set[Card]] = [set() for _ in self.places]
        for seat, move, shown, _ in self.history:
            if shown:
                hands[seat].update(shown)
            elif move.action is Action.RESIGN:
                hands[seat].clear()
            else:
                hands[seat].difference_update(move.cards)
        return tuple(map(in_order, hands))


def view_of(state: State, seat: int | None) -> View:
    """The position as `seat` sees it; None gives the spectators' View."""
    return View(
        rules=state.rules,
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        legal=legal_moves(state) if seat == state.turn else (),
        beaters_if_declared=() if seat is None else beaters_if_declared(state, seat),
        turn=state.turn,
        pile=state.pile,
        takes=0 if state.turn is None else len(cards_to_take(state, state.turn)),
        card_counts=tuple(map(state.card_count, range(len(state.hands)))),
        has_face_down=tuple(map(bool, state.face_down)),
        trumps=state.trumps,
        trump_suits=state.trump_suits,
        places=state.places,
        turns_played=state.turns_played,
        history=state.history,
    )
