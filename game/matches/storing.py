"""Writing moves. Whatever a move brings about is stored in the same transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from game.engine import State
from game.matches.progress import Progress
from game.matches.results import store_places
from game.runtime.locking import exclusive

_INSERT = (
    'INSERT INTO game_move (match_id, number, text, "by", at) VALUES {} '
    "ON CONFLICT (match_id, number) DO NOTHING"
)
_ROW = "(%s, %s, %s, %s, %s)"
# Older versions of SQLite allow a statement 999 values.
MOST_IN_A_BATCH = 199


@dataclass(frozen=True, slots=True)
class NewMove:
    match_id: int
    number: int
    text: str
    by: str
    at: datetime
    new_places: tuple[int | None, ...] | None = None  # Only when this move placed someone.

    @classmethod
    def leading_to(cls, after: State, match_id: int, before: Progress, by: str) -> "NewMove":
        places = after.places if after.places != before.state.places else None
        text = str(after.history[-1].move)
        return cls(match_id, before.version + 1, text, by, timezone.now(), places)


class _NumberTaken(Exception):
    pass


def store_moves(moves: Sequence[NewMove]) -> list[bool | Exception]:
    """Store moves of different matches with one commit, and so one wait for the disk.

    Gives for each: True; False if another move has its number; or the error of that move alone.
    Raises, with nothing stored, if the database itself fails.
    """
    try:
        _store_together(moves)
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        # One match's lost race or fault must not undo the others' moves.
        return [_store_alone(move) for move in moves]
    return [True] * len(moves)


def insert(*moves: NewMove) -> bool:
    """Insert the moves. True if all were inserted, False if any number was taken."""
    # Plain SQL: the ORM cannot tell whether a conflict was ignored, and takes ten times as long.
    adapt = connection.ops.adapt_datetimefield_value
    rows = [(move.match_id, move.number, move.text, str(move.by), adapt(move.at)) for move in moves]
    with connection.cursor() as cursor:
        cursor.execute(_INSERT.format(", ".join([_ROW] * len(rows))), [*chain(*rows)])
        return bool(cursor.rowcount == len(rows))


def _store_together(moves: Sequence[NewMove]) -> None:
    with exclusive() if any(move.new_places for move in moves) else transaction.atomic():
        if not insert(*moves):
            raise _NumberTaken
        for move in moves:
            if move.new_places:
                store_places(move.match_id, move.new_places)


def _store_alone(move: NewMove) -> bool | Exception:
    try:
        _store_together([move])
    except _NumberTaken:
        return False
    except Exception as error:
        return error
    return True
