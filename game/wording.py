"""Cards, computer players and refusals in the reader's language."""

from django.utils.translation import gettext_lazy as _

from game.engine import Card

# Every card has a message of its own, because Czech inflects the suit to fit the rank.
CARD_NAMES = {
    "A7": _("7 of acorns"),
    "A8": _("8 of acorns"),
    "A9": _("9 of acorns"),
    "A10": _("10 of acorns"),
    "AU": _("Unter of acorns"),
    "AO": _("Ober of acorns"),
    "AK": _("King of acorns"),
    "AA": _("Ace of acorns"),
    "L7": _("7 of leaves"),
    "L8": _("8 of leaves"),
    "L9": _("9 of leaves"),
    "L10": _("10 of leaves"),
    "LU": _("Unter of leaves"),
    "LO": _("Ober of leaves"),
    "LK": _("King of leaves"),
    "LA": _("Ace of leaves"),
    "H7": _("7 of hearts"),
    "H8": _("8 of hearts"),
    "H9": _("9 of hearts"),
    "H10": _("10 of hearts"),
    "HU": _("Unter of hearts"),
    "HO": _("Ober of hearts"),
    "HK": _("King of hearts"),
    "HA": _("Ace of hearts"),
    "B7": _("7 of bells"),
    "B8": _("8 of bells"),
    "B9": _("9 of bells"),
    "B10": _("10 of bells"),
    "BU": _("Unter of bells"),
    "BO": _("Ober of bells"),
    "BK": _("King of bells"),
    "BA": _("Ace of bells"),
}

SUIT_NAMES = {"A": _("Acorns"), "L": _("Leaves"), "H": _("Hearts"), "B": _("Bells")}

BOT_NAMES = {
    "easy": _("Computer (easy)"),
    "normal": _("Computer (normal)"),
    "strong": _("Computer (strong)"),
}

REFUSALS = {
    "bad_move": _("That is not a move."),
    "match_over": _("The match is over."),
    "no_such_seat": _("There is no such seat."),
    "already_out": _("You are already out of this match."),
    "not_your_turn": _("It is not your turn."),
    "already_revealed": _("Your trump is already revealed."),
    "already_declared": _("You have already declared your trump."),
    "no_trump_card": _("This game has no trump card to reveal. Declare a trump instead."),
    "pile_empty": _("The pile is empty, so there is nothing to beat or take."),
    "pile_not_empty": _("You can lead only when the pile is empty."),
    "not_in_hand": _("That card is not in your hand."),
    "same_card": _("The second card must be a different card."),
    "too_low": _("The %(card)s does not beat the %(top)s."),
    "wrong_suit": _(
        "The %(card)s does not beat the %(top)s: it is neither that suit nor your trump."
    ),
    "no_trump_yet": _(
        "The %(card)s does not beat the %(top)s: you have no trump until you reveal it."
    ),
    "not_declared": _(
        "The %(card)s does not beat the %(top)s: you have no trump until you declare one."
    ),
    "second_card_needed": _("Add a second card. Only your very last card may be played alone."),
    "reveal_first": _("You need a second card. Reveal your trump to get one."),
}


def card_name(card: str) -> str:
    return str(CARD_NAMES[card])


def bot_name(level: str, namesake: int = 0) -> str:
    return f"{BOT_NAMES[level]} {namesake}" if namesake else str(BOT_NAMES[level])


def namesake_numbers(levels: list[str]) -> list[int]:
    """For a match's seats in order: 1, 2, … where computer players share a level, else 0."""
    return [
        levels[: seat + 1].count(level) if level and levels.count(level) > 1 else 0
        for seat, level in enumerate(levels)
    ]


def refusal_message(code: str, card: Card | None = None, top: Card | None = None) -> str:
    message = str(REFUSALS[code])
    if card and top:
        message %= {"card": card_name(card), "top": card_name(top)}
    return message[0].upper() + message[1:]  # In Czech it may begin with a card's name.
