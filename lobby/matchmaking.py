"""Finding people in one tap, and seeing that nobody waits for ever at a half-full table."""

from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.waits import waits
from lobby.changes import announce
from lobby.models import Table
from lobby.seating import deal_to_those_there, open_table, sit
from lobby.waiting_table import WaitingTable

SEATS = 4
# Seconds since anyone sat down.
STARTS_AFTER = 30.0
OVERDUE_AFTER = 120.0


def find_table(player_id: int) -> Table:
    """All under one lock, so that the second of two who tap at once finds the first's table."""
    with exclusive():
        barred = set(Table.objects.filter(kept_out=player_id).values_list("pk", flat=True))
        tables = [
            each
            for each in WaitingTable.all(player_id)
            if each.table.pk not in barred and _has_room_and_hope(each)
        ]
        if not tables:
            return open_table(player_id, SEATS, origin=Table.Origin.MATCHED)
        table = min(tables, key=_distance_from_a_match).table
        sit(table.pk, player_id)
        return table


def move_half_full_tables_on() -> None:
    # Looked for twice, because the lock makes moves wait and is rarely needed.
    if _waited_enough():
        with exclusive():
            for waiting in _waited_enough():
                if waiting.starts_by_itself:
                    deal_to_those_there(waiting.table)
                else:
                    Table.objects.filter(pk=waiting.table.pk).update(overdue=True)
                    announce(waiting.table)


def _has_room_and_hope(waiting: WaitingTable) -> bool:
    if waiting.my_chair and len(waiting.people) == 1:
        return waiting.my_chair.ready and waiting.free_chairs > 0
    has_room = waiting.my_chair or waiting.kept_for_me or waiting.free_chairs
    return bool(has_room and waiting.first_to_ask)


def _distance_from_a_match(waiting: WaitingTable) -> tuple[int, ...]:
    others = waiting.people - {waiting.viewer_id}
    return (
        not waiting.kept_for_me,
        not others,
        not waiting.my_chair,
        not others <= presence.online,
        waiting.has_bots,
        bool(waiting.deciding),
        waiting.empty_chairs,
    )


def _waited_enough() -> list[WaitingTable]:
    return [each for each in WaitingTable.all() if each.lacks_only_strangers and _is_due(each)]


def _is_due(waiting: WaitingTable) -> bool:
    last_came = max(chair.taken_at for chair in waiting.chairs if chair.player_id)
    if waiting.starts_by_itself:
        # Whoever is offline would only keep the others waiting over their cards.
        return waiting.people <= presence.online and waits.have_passed(STARTS_AFTER, last_came)
    return not waiting.table.overdue and waits.have_passed(OVERDUE_AFTER, last_came)
