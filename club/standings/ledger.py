"""Reading and writing Standings while moves wait. Plain SQL takes a tenth of the ORM's time."""

from collections.abc import Collection, Mapping

from django.db import connection

from club.standings.figures import Figures

Entries = Mapping[tuple[int, int], Figures]  # By the match's sequence and the player's id.

_COLUMNS = ", ".join(Figures._fields)
_NEWEST = (
    "(SELECT id FROM standings_standing WHERE player_id = %s AND sequence < %s "
    "ORDER BY sequence DESC LIMIT 1)"
)
_WRITE = (
    f"INSERT INTO standings_standing (sequence, player_id, {_COLUMNS}) "
    f"VALUES (%s, %s{', %s' * len(Figures._fields)}) "
    "ON CONFLICT (player_id, sequence) DO UPDATE SET "
    + ", ".join(f"{column} = excluded.{column}" for column in Figures._fields)
)


def figures_before(sequence: int, player_ids: Collection[int]) -> dict[int, Figures]:
    """The figures of those among the players who had a rated match before that one."""
    newest = ", ".join([_NEWEST] * len(player_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT player_id, {_COLUMNS} FROM standings_standing WHERE id IN ({newest})",
            [value for player_id in player_ids for value in (player_id, sequence)],
        )
        return {row[0]: Figures(*row[1:]) for row in cursor.fetchall()}


def write(entries: Entries) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(_WRITE, [(*key, *figures) for key, figures in entries.items()])


def remove(keys: Collection[tuple[int, int]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(
            "DELETE FROM standings_standing WHERE sequence = %s AND player_id = %s", list(keys)
        )
