"""Telling pages, and every process's copy of the list, that a table has changed."""

import secrets

from game.runtime import news
from lobby.models import Edition, Table


def announce(table: Table, *also_tell: int | None) -> None:
    """Call it inside the transaction of the change. `also_tell` are players with no chair now."""
    note_change()
    chairs = table.chairs.values_list("player_id", "kept_for_id")
    people = {*also_tell, *(person for chair in chairs for person in chair)}
    news.changed("lobby", f"table:{table.pk}", *(f"chair:{pk}" for pk in people if pk))


def note_change() -> None:
    mark = secrets.token_hex(8)
    Edition.objects.bulk_create(
        [Edition(pk=1, mark=mark)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["mark"],
    )


def last_change() -> str | None:
    return Edition.objects.values_list("mark", flat=True).first()
