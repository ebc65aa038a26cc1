"""How the apps above hear from `game`, and answer its one question."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from django.dispatch import Signal

from game.engine import PEPAN_DURAK, Rules


class Result(NamedTuple):
    match_id: int
    kind: str
    sequence: int
    player_ids: Sequence[int | None]  # By seat; None for a computer player.
    places: Sequence[int]


# Sent with a `match` that is about to be stored, under the lock. A receiver may add to its terms.
match_starting = Signal()

# Sent with a `result` inside the transaction that stores it, so what a receiver writes is stored
# exactly once. Other tables wait meanwhile: keep receivers short.
match_finishing = Signal()

# Sent on a background thread in one process of the club: at start-up, every few seconds, and
# soon after a seat becomes free. Receivers look in the database for what is due, so that work
# which a crash interrupted is simply found again.
housekeeping = Signal()

# Sent in one process, under the lock, when the laptop's clock was set while the server ran. `by`
# is a timedelta, negative if it was put back. Sleep is no correction: that time really passed.
clock_corrected = Signal()

# Sent likewise when the server is back after it was stopped or asleep. `lost` is for how long.
play_resumed = Signal()
# Sent by `club_rules`. The receiver returns the Rules of the game that the club plays.
asking_club_rules = Signal()


def club_rules() -> Rules:
    """The club's game, which is Pepan Durak unless an app above answers otherwise."""
    answers = asking_club_rules.send(None)
    return cast(Rules, answers[0][1]) if answers else PEPAN_DURAK
