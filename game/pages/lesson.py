"""The guided hands: for each game, a short, fixed one that teaches every kind of move."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.engine import (
    DUDAK,
    PEPAN_DURAK,
    IllegalMove,
    Move,
    Rules,
    State,
    in_order,
    parse_card,
    parse_move,
    play,
)

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

LEARNER, TEACHER = 0, 1


class Step(NamedTuple):
    title: "_StrPromise"
    text: "_StrPromise"
    moves: tuple[str, ...]  # What the learner may play.
    reply: str | None  # The teacher's answer.


class OffScript(Exception):
    """A legal move that the lesson did not ask for."""


class Lesson(NamedTuple):
    opening: State  # Far fewer cards than a real deal, so that it takes two minutes.
    steps: tuple[Step, ...]

    def follow(self, moves: Sequence[Move]) -> list[State]:
        """The positions after the learner's last move: at once, and after any reply.

        Raises IllegalMove or OffScript.
        """
        if len(moves) > len(self.steps):
            raise IllegalMove("match_over")
        states = [self.opening]
        for step, move in zip(self.steps, moves, strict=False):
            states = [play(states[-1], move, LEARNER)]
            if str(move) not in step.moves:
                raise OffScript
            if step.reply:
                states.append(play(states[0], parse_move(step.reply), TEACHER))
        return states


def _opening(rules: Rules, learner: str, teacher: str, face_down: str = "") -> State:
    learners, teachers, trump_cards = (
        tuple(map(parse_card, codes.split())) for codes in (learner, teacher, face_down)
    )
    nothing_yet = (None, None)
    return State(
        hands=(in_order(learners), in_order(teachers)),
        face_down=trump_cards or nothing_yet,
        trumps=nothing_yet,
        trump_suits=nothing_yet,
        places=nothing_yet,
        rules=rules,
    )


_LEAD = Step(
    _("Lead"),
    _(
        "Get rid of your cards to win. The pile is empty, so you lead one card. "
        "Tap the 7 of acorns, then Play."
    ),
    ("lead A7",),
    None,
)
_BEAT = Step(
    _("Beat, and add a card"),
    _(
        "Beat the top card with a higher one of its suit: tap the King of leaves. "
        "You always add a second card too: tap the 9 of bells."
    ),
    ("beat LK B9",),
    None,
)
_BEAT_WITH_TRUMP = Step(
    _("Beat with a trump"),
    _(
        "Hearts are now your trumps, marked with a star. They beat any other suit. "
        "Beat with the 7 of hearts and add the 8 of leaves."
    ),
    ("beat H7 L8",),
    "beat L9 B7",
)

_PEPAN_DURAK_STEPS = (
    _LEAD._replace(reply="beat A9 L10"),
    _BEAT._replace(reply="beat BO BA"),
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
    _BEAT_WITH_TRUMP,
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

_DUDAK_STEPS = (
    _LEAD._replace(reply="beat A9 BA"),
    Step(
        _("Take"),
        _(
            "No bell beats the Ace, so press Take. You always get the whole pile, "
            "so taking is cheapest while it is small."
        ),
        ("take",),
        "lead L10",
    ),
    _BEAT._replace(reply="beat BO AK"),
    Step(
        _("Declare your trump"),
        _(
            "Your acorns are too low. But once in a match you may make any suit your trump. "
            "Tap a heart and confirm: it is still your turn."
        ),
        ("declare H",),
        None,
    ),
    _BEAT_WITH_TRUMP,
    Step(
        _("Your choice"),
        _(
            "The order is 7, 8, 9, 10, Unter, Ober, King, Ace. Beat with the Ace of bells "
            "and add either acorn. Keep your trump for the end."
        ),
        ("beat BA A7", "beat BA A9"),
        "beat AA LA",
    ),
    Step(
        _("Go out"),
        _(
            "An eye marks a card that all saw you take. Beat with your trump and add your last "
            "card. When a player goes out, the pile leaves play."
        ),
        ("beat H10 A7", "beat H10 A9"),
        None,
    ),
)

LESSONS = {
    lesson.opening.rules: lesson
    for lesson in (
        Lesson(
            _opening(PEPAN_DURAK, "A7 L8 LK H7 B9", "A8 A9 AK L9 L10 LA B7 BO BA", "H10 AU"),
            _PEPAN_DURAK_STEPS,
        ),
        Lesson(
            _opening(DUDAK, "A7 L8 LK H7 H10 B9", "A8 A9 AU AK AA L9 L10 LA B7 BO BA"),
            _DUDAK_STEPS,
        ),
    )
}
