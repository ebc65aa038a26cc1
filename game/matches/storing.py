"""Writing moves. Whatever a move brings about is stored in the same transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import connection, transaction
from django.utils import timezone

from game.engine import State
from game.locking import exclusive
from game.matches.progress import Progress
from game.matches.results import store_places

_INSERT = (
    'INSERT INTO game_move (match_id, number, text, "by", at) VALUES (%s, %s, %s, %s, %s) '
    "ON CONFLICT (match_id, number) DO NOTHING"
)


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


def store_moves(moves: Sequence[NewMove]) -> list[bool | Exception]:
    """Store moves of different matches with one commit, and so one wait for the disk.

    Gives for each: True; False if another move has its number; or the error of that move alone.
    Raises, with nothing stored, if the database itself fails.
    """
    with exclusive() if any(move.new_places for move in moves) else transaction.atomic():
        return [_store_placing(move) if move.new_places else insert(move) for move in moves]


def insert(move: NewMove) -> bool:
    # Plain SQL: the ORM cannot tell whether a conflict was ignored, and takes ten times as long.
    at = connection.ops.adapt_datetimefield_value(move.at)
    with connection.cursor() as cursor:
        cursor.execute(_INSERT, [move.match_id, move.number, move.text, str(move.by), at])
        return bool(cursor.rowcount)


def _store_placing(move: NewMove) -> bool | Exception:
    try:
        with transaction.atomic():
            stored = insert(move)
            if stored and move.new_places:
                store_places(move.match_id, move.new_places)
            return stored
    except Exception as error:
        # A full disk can undo the whole transaction, and the other moves with it.
        if transaction.get_rollback():
            raise
        return error
