"""The guided hand: a short, fixed game on the real engine that teaches each kind of move."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine import Card, IllegalMove, Move, State, in_order, parse_card, parse_move, play

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

LEARNER, TEACHER = 0, 1


class Step(NamedTuple):
    title: "_StrPromise"
    text: "_StrPromise"
    moves: tuple[str, ...]  # What the learner may play.
    reply: str | None  # The teacher's answer.


STEPS = (
    Step(
        _("Lead"),
        _(
            "Get rid of your cards to win. The pile is empty, so you lead one card. "
            "Tap the 7 of acorns, then Play."
        ),
        ("lead A7",),
        "beat A9 L10",
    ),
    Step(
        _("Beat, and add a card"),
        _(
            "Beat the top card with a higher one of its suit: tap the King of leaves. "
            "You always add a second card too: tap the 9 of bells."
        ),
        ("beat LK B9",),
        "beat BO BA",
    ),
    Step(
        _("Take"),
        _(
            "No bell beats the Ace, so press Take. You get the top card and the run of its suit "
            "beneath it: three bells."
        ),
        ("take",),
        "beat LA AK",
    ),
    Step(
        _("Reveal your trump"),
        _(
            "You have no acorns. But your face-down card is your own secret trump. "
            "Reveal it: it joins your hand, and it is still your turn."
        ),
        ("reveal",),
        None,
    ),
    Step(
        _("Beat with a trump"),
        _(
            "Hearts are now your trumps, marked with a star. They beat any other suit. "
            "Beat with the 7 of hearts and add the 8 of leaves."
        ),
        ("beat H7 L8",),
        "beat L9 B7",
    ),
    Step(
        _("Your choice"),
        _(
            "The order is 7, 8, 9, 10, Unter, Ober, King, Ace. Beat with any bell and add another. "
            "Keep your trump: taking would now cost you the whole pile."
        ),
        ("beat B9 BO", "beat B9 BA", "beat BO B9", "beat BO BA", "beat BA B9", "beat BA BO"),
        "take",
    ),
    Step(
        _("Go out"),
        _(
            "Cards that all saw taken show under the name, and yours carry an eye. "
            "Now beat with your trump, add your last card, and you are out."
        ),
        ("beat H10 B9", "beat H10 BO", "beat H10 BA"),
        None,
    ),
)


class OffScript(Exception):
    """A legal move that the lesson did not ask for."""


def _cards(codes: str) -> tuple[Card, ...]:
    return in_order(map(parse_card, codes.split()))


# Far fewer cards than a real deal, so that it takes two minutes.
OPENING = State(
    hands=(_cards("A7 L8 LK H7 B9"), _cards("A8 A9 AK L9 L10 LA B7 BO BA")),
    face_down=(parse_card("H10"), parse_card("AU")),
    trumps=(None, None),
    trump_suits=(None, None),
    places=(None, None),
)


def follow(moves: Sequence[Move]) -> list[State]:
    """The positions after the learner's last move: at once, and after any reply.

    Raises IllegalMove or OffScript.
    """
    if len(moves) > len(STEPS):
        raise IllegalMove("match_over")
    states = [OPENING]
    for step, move in zip(STEPS, moves, strict=False):
        states = [play(states[-1], move, LEARNER)]
        if str(move) not in step.moves:
            raise OffScript
        if step.reply:
            states.append(play(states[0], parse_move(step.reply), TEACHER))
    return states
