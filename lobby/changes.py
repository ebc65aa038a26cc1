"""Telling pages, and every process's copy of the list, that a table has changed."""

import secrets
from itertools import chain

from game.runtime import news
from lobby.models import LastChange, Table


def announce(table: Table, *also_tell: int | None) -> None:
    """Refresh the pages that show the table. Call it inside the transaction of the change.

    `also_tell` are those who had a chair there, or one kept, until this change.
    """
    note_change()
    people = chain(also_tell, *table.chairs.values_list("player_id", "kept_for_id"))
    news.changed("lobby", f"table:{table.pk}", *{f"chair:{pk}" for pk in people if pk})


def note_change() -> None:
    mark = secrets.token_hex(8)
    LastChange.objects.bulk_create(
        [LastChange(pk=1, mark=mark)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["mark"],
    )


def last_change() -> str | None:
    """A mark that differs after every change of a table or a name."""
    return LastChange.objects.values_list("mark", flat=True).first()
