"""Reading and writing Standings while moves wait. Plain SQL takes a tenth of the ORM's time."""

from collections.abc import Collection, Mapping

from django.db import connection

from club.standings.figures import NEW_METHOD, OLD_METHOD, Figures, Method

Entries = Mapping[tuple[int, int], Figures]  # By the match's sequence and the player's id.

_COLUMNS = ", ".join(Figures._fields)
_NEWEST = "(SELECT id FROM standings_standing WHERE player_id = %s ORDER BY sequence DESC LIMIT 1)"
_WRITE = (
    f"INSERT INTO standings_standing (sequence, player_id, {_COLUMNS}) "
    f"VALUES (%s, %s{', %s' * len(Figures._fields)}) "
    "ON CONFLICT (player_id, sequence) DO UPDATE SET "
    + ", ".join(f"{column} = excluded.{column}" for column in Figures._fields)
)


def method_in_use() -> Method:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM standings_methodchoice WHERE keeps_old")
        return OLD_METHOD if cursor.fetchone() else NEW_METHOD


def current_figures(player_ids: Collection[int]) -> dict[int, Figures]:
    """Of those among the players who have a rated match."""
    newest = ", ".join([_NEWEST] * len(player_ids))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT player_id, {_COLUMNS} FROM standings_standing WHERE id IN ({newest})",
            list(player_ids),
        )
        return {row[0]: Figures(*row[1:]) for row in cursor.fetchall()}


def write(entries: Entries) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(_WRITE, [(*key, *figures) for key, figures in entries.items()])
