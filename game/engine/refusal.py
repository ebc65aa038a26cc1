"""Why a move is not allowed."""

from game.engine.cards import Card

# A reason names only the top of the pile and cards that the mover holds.
REASONS = {
    "bad_move": "That is not a move.",
    "match_over": "The match is over.",
    "no_such_seat": "There is no such seat.",
    "already_out": "You are already out of this match.",
    "not_your_turn": "It is not your turn.",
    "already_revealed": "Your trump is already revealed.",
    "already_declared": "You have already declared your trump.",
    "no_trump_card": "This game has no trump card to reveal. Declare a trump instead.",
    "pile_empty": "The pile is empty, so there is nothing to beat or take.",
    "pile_not_empty": "You can lead only when the pile is empty.",
    "not_in_hand": "That card is not in your hand.",
    "same_card": "The second card must be a different card.",
    "too_low": "The {card} does not beat the {top}.",
    "wrong_suit": "The {card} does not beat the {top}: it is neither that suit nor your trump.",
    "no_trump_yet": "The {card} does not beat the {top}: you have no trump until you reveal it.",
    "not_declared": "The {card} does not beat the {top}: you have no trump until you declare one.",
    "second_card_needed": "Add a second card. Only your very last card may be played alone.",
    "reveal_first": "You need a second card. Reveal your trump to get one.",
}


class IllegalMove(ValueError):
    """A refused move. `code` is a key of REASONS, and `str()` gives the reason in English."""

    def __init__(self, code: str, card: Card | None = None, top: Card | None = None) -> None:
        super().__init__(code, card, top)
        self.code = code
        self.card = card
        self.top = top

    def __str__(self) -> str:
        return REASONS[self.code].format(
            card=self.card and self.card.name, top=self.top and self.top.name
        )
