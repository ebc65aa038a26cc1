"""Which moves are legal, and what they do."""

from dataclasses import replace
from typing import TypeVar

from game.engine.cards import Card, in_order
from game.engine.moves import DECLARATIONS, REVEAL, TAKE, Action, Event, Move
from game.engine.places import by_fewest_cards, open_places
from game.engine.refusal import IllegalMove
from game.engine.state import State

TURN_LIMIT = 300

# By the move that gets a trump: its forms, and the refusal of a card that only a trump could be.
_TRUMP_MOVES = {Action.REVEAL: (REVEAL,), Action.DECLARE: DECLARATIONS}
_NO_TRUMP_YET = {Action.REVEAL: "no_trump_yet", Action.DECLARE: "not_declared"}

T = TypeVar("T")


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every move of the seat on turn, except resigning."""
    seat = state.turn
    if seat is None:
        return ()
    hand, trump = state.hands[seat], state.trump_suit(seat)
    moves = [] if trump else [*_TRUMP_MOVES[state.rules.trump_move]]
    if not state.pile:
        return (*moves, *(Move(Action.LEAD, (card,)) for card in hand))
    top = state.pile[-1]
    for card in hand:
        if not card.beats(top, trump):
            continue
        if state.card_count(seat) == 1:
            moves.append(Move(Action.BEAT, (card,)))
        moves += [Move(Action.BEAT, (card, second)) for second in hand if second != card]
    return (*moves, TAKE)


def cards_to_take(state: State, seat: int) -> tuple[Card, ...]:
    """What `take` would give this seat: the whole pile, or the run of one suit on its top."""
    pile = state.pile
    if not pile or state.trump_suit(seat) or not state.rules.takes_run_without_trump:
        return pile
    first = len(pile) - 1
    while first > 0 and pile[first - 1].suit == pile[-1].suit:
        first -= 1
    return pile[first:]


def beaters_if_declared(state: State, seat: int) -> tuple[Card, ...]:
    """The cards that would beat only as trumps, if this seat may now declare their suit."""
    may_declare = state.rules.trump_move is Action.DECLARE and not state.trump_suit(seat)
    if not (may_declare and state.pile and seat == state.turn):
        return ()
    return tuple(card for card in state.hands[seat] if card.suit != state.pile[-1].suit)


def play(state: State, move: Move, seat: int | None = None) -> State:
    """The position after `move`, or IllegalMove.

    `seat` is who asks. Without it, the move belongs to the seat it names or the seat on turn.
    """
    if move.gets_trump and move not in _TRUMP_MOVES[state.rules.trump_move]:
        raise IllegalMove("no_trump_card" if move == REVEAL else "bad_move")
    if state.turn is None:
        raise IllegalMove("match_over")
    if seat is None:
        seat = state.turn if move.seat is None else move.seat
    elif move.seat not in (None, seat):
        raise IllegalMove("bad_move")
    if not 0 <= seat < len(state.hands):
        raise IllegalMove("no_such_seat")
    if state.places[seat] is not None:
        raise IllegalMove("already_out")
    if move.action is Action.RESIGN:
        return _resign(state, seat)
    if seat != state.turn:
        raise IllegalMove("not_your_turn")
    if move.action is Action.REVEAL:
        return _reveal(state, seat)
    if move.action is Action.DECLARE:
        return _declare(state, seat, move)
    if move.action is Action.LEAD and state.pile:
        raise IllegalMove("pile_not_empty")
    if move.action is not Action.LEAD and not state.pile:
        raise IllegalMove("pile_empty")
    if move.action is Action.TAKE:
        return _take(state, seat)
    return _put_down(state, seat, move)


def _reveal(state: State, seat: int) -> State:
    card = state.face_down[seat]
    if card is None:
        raise IllegalMove("already_revealed")
    return replace(
        state,
        hands=_with(state.hands, seat, in_order((*state.hands[seat], card))),
        face_down=_with(state.face_down, seat, None),
        trumps=_with(state.trumps, seat, card),
        trump_suits=_with(state.trump_suits, seat, card.suit),
        history=(*state.history, Event(seat, REVEAL, (card,))),
    )


def _declare(state: State, seat: int, move: Move) -> State:
    if state.trump_suit(seat):
        raise IllegalMove("already_declared")
    return replace(
        state,
        trump_suits=_with(state.trump_suits, seat, move.suit),
        history=(*state.history, Event(seat, move)),
    )


def _take(state: State, seat: int) -> State:
    taken = cards_to_take(state, seat)
    hand = in_order(state.hands[seat] + taken)
    return _end_turn(state, Event(seat, TAKE, taken), hand, state.pile[: -len(taken)])


def _put_down(state: State, seat: int, move: Move) -> State:
    hand = state.hands[seat]
    if not 1 <= len(move.cards) <= (2 if move.action is Action.BEAT else 1):
        raise IllegalMove("bad_move")
    # Checked first, and with one answer for every absent card, so guessing reveals nothing.
    if any(card not in hand for card in move.cards):
        raise IllegalMove("not_in_hand")
    if move.action is Action.BEAT:
        _check_beat(state, seat, move.cards)
    rest = tuple(card for card in hand if card not in move.cards)
    return _end_turn(state, Event(seat, move), rest, state.pile + move.cards)


def _check_beat(state: State, seat: int, cards: tuple[Card, ...]) -> None:
    card, top, trump = cards[0], state.pile[-1], state.trump_suit(seat)
    if not card.beats(top, trump):
        if card.suit == top.suit:
            raise IllegalMove("too_low", card, top)
        code = "wrong_suit" if trump else _NO_TRUMP_YET[state.rules.trump_move]
        raise IllegalMove(code, card, top)
    if len(cards) == 2 and cards[1] == card:
        raise IllegalMove("same_card")
    if len(cards) == 1 and state.card_count(seat) > 1:
        raise IllegalMove("reveal_first" if len(state.hands[seat]) == 1 else "second_card_needed")


def _end_turn(state: State, event: Event, hand: tuple[Card, ...], pile: tuple[Card, ...]) -> State:
    seat, places = event.seat, state.places
    if not hand and not state.face_down[seat]:
        places = _with(places, seat, open_places(places)[0])
        if state.rules.going_out_clears_pile:
            event, pile = event._replace(cleared=pile), ()
    return _settle(
        replace(
            state,
            hands=_with(state.hands, seat, hand),
            pile=pile,
            places=places,
            turn=_next_in_game(places, seat),
            turns_played=state.turns_played + 1,
            history=(*state.history, event),
        )
    )


def _resign(state: State, seat: int) -> State:
    face_down = state.face_down[seat]
    places = _with(state.places, seat, open_places(state.places)[-1])
    return _settle(
        replace(
            state,
            hands=_with(state.hands, seat, ()),
            face_down=_with(state.face_down, seat, None),
            discarded=state.discarded + state.hands[seat] + ((face_down,) if face_down else ()),
            places=places,
            turn=_next_in_game(places, seat) if state.turn == seat else state.turn,
            history=(*state.history, Event(seat, Move(Action.RESIGN, seat=seat))),
        )
    )


def _settle(state: State) -> State:
    """End the game if one player is left or the turn limit is reached."""
    if state.places.count(None) > 1 and state.turns_played < TURN_LIMIT:
        return state
    counts = [state.card_count(seat) for seat in range(len(state.hands))]
    return replace(state, places=by_fewest_cards(state.places, counts), turn=None)


def _next_in_game(places: tuple[int | None, ...], seat: int) -> int:
    seat = (seat + 1) % len(places)
    while places[seat] is not None:
        seat = (seat + 1) % len(places)
    return seat


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
