"""What the server must do next in a match, and when. Pure: it reads no clock and no hand."""

from enum import Enum, auto
from typing import NamedTuple

from game.matches.info import MatchInfo, SeatInfo
from game.matches.progress import Progress
from game.models import Move
from game.runtime.waits import scaled

# In seconds.
OPEN_WITHIN = 90
OFFLINE_WITHOUT_CLOCK = 60
EVERYONE_AWAY_FOR = 30 * 60
STAND_IN_PACE = 1.5
# Longer than any thinking, so that a quick answer does not give away a forced move.
BOT_PACE = 1.2
HURRIED_PACE = 0.1

MORE_TIME = 2  # How many times as long a seat with more time is waited for.


class Task(Enum):
    CANCEL = auto()  # Somebody never opened the match.
    ABANDON = auto()
    BOT = auto()
    HURRIED_BOT = auto()
    STAND_IN = auto()


class Duty(NamedTuple):
    task: Task
    at: float


def hold(info: MatchInfo, progress: Progress) -> str | None:
    """Why no clock runs in a live match, if there is a reason."""
    people = _people_in_game(info, progress)
    if progress.over or not people:
        return None
    if info.paused:
        return "paused"
    if not all(person.opened for person in people):
        return "waiting"
    if all(person.away_since for person in people):
        return "everyone_away"
    return None


def seconds_for(seat: SeatInfo, usual: int) -> int:
    """How long this seat is waited for, where others get the usual time."""
    return usual * MORE_TIME if seat.more_time else usual


def deadline(info: MatchInfo, progress: Progress) -> float | None:
    """When the clock of the seat on turn runs out, if one is running."""
    turn = progress.state.turn
    if turn is None or progress.aborted or not info.clock_seconds or hold(info, progress):
        return None
    if info.seats[turn].bot or info.seats[turn].away_since:
        return None
    return _turn_began(info, progress) + scaled(seconds_for(info.seats[turn], info.clock_seconds))


def ms_until_cancelled(info: MatchInfo, progress: Progress, now: float) -> int | None:
    """How long those who have not opened the match have left, while it waits for them."""
    if hold(info, progress) != "waiting":
        return None
    # Never more than the whole wait, even if the laptop's clock has just been put back.
    return round(1000 * max(0, min(_cancelled_at(info) - now, scaled(OPEN_WITHIN))))


def next_duty(info: MatchInfo, progress: Progress, offline_since: float | None) -> Duty | None:
    """What the server does next. `offline_since` is None while the seat on turn is connected."""
    turn = progress.state.turn
    if turn is None or progress.aborted:
        return None
    seat, began, held = info.seats[turn], _turn_began(info, progress), hold(info, progress)
    if held == "waiting":
        return Duty(Task.CANCEL, _cancelled_at(info))
    if held == "everyone_away":
        return _after_everyone_left(info, progress, seat)
    if not _people_in_game(info, progress):
        return Duty(Task.HURRIED_BOT, began + scaled(HURRIED_PACE))
    if seat.bot:
        return Duty(Task.BOT, began + scaled(BOT_PACE))
    if held:
        return None
    if seat.away_since or _stand_in_is_mid_turn(progress):
        return Duty(Task.STAND_IN, began + scaled(STAND_IN_PACE))
    if runs_out := deadline(info, progress):
        return Duty(Task.STAND_IN, runs_out)
    if offline_since is None:
        return None
    left_at = max(began, offline_since)
    if sum(not each.bot for each in info.seats) == 1:  # They keep nobody waiting.
        return Duty(Task.ABANDON, left_at + scaled(EVERYONE_AWAY_FOR))
    return Duty(Task.STAND_IN, left_at + scaled(seconds_for(seat, OFFLINE_WITHOUT_CLOCK)))


def missed_two_turns(progress: Progress, seat: int) -> bool:
    """Whether a stand-in ended both of this seat's last two turns."""
    turns = [
        by
        for event, by in zip(progress.state.history, progress.authors, strict=True)
        if event.seat == seat and not event.move.gets_trump
    ]
    return turns[-2:] == [Move.By.STAND_IN] * 2


def _after_everyone_left(info: MatchInfo, progress: Progress, on_turn: SeatInfo) -> Duty:
    state = progress.state
    away_times = (person.away_since or 0 for person in _people_in_game(info, progress))
    at = max(info.clock_from, progress.person_moved_at, *away_times) + scaled(EVERYONE_AWAY_FOR)
    # Resigning takes the worst place, so only going out can have filled the first.
    if 1 not in state.places:
        return Duty(Task.ABANDON, at)
    return Duty(Task.HURRIED_BOT if on_turn.bot else Task.STAND_IN, at)


def _stand_in_is_mid_turn(progress: Progress) -> bool:
    by_stand_in = progress.authors[-1:] == (Move.By.STAND_IN,)
    return by_stand_in and progress.state.history[-1].move.gets_trump


def _cancelled_at(info: MatchInfo) -> float:
    return info.clock_from + scaled(OPEN_WITHIN)


def _turn_began(info: MatchInfo, progress: Progress) -> float:
    return max(info.clock_from, progress.moved_at)


def _people_in_game(info: MatchInfo, progress: Progress) -> list[SeatInfo]:
    places = progress.state.places
    return [seat for n, seat in enumerate(info.seats) if not seat.bot and places[n] is None]
