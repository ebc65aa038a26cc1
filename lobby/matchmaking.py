"""Finding people in one tap, and seeing that nobody waits for ever at a half-full table."""

from game.runtime.locking import exclusive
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
    """Seat the player at the table on the usual terms that is nearest to a match, or a new one."""
    with exclusive():  # So that the second of two who tap at once finds the first's table.
        barred = set(Table.objects.filter(kept_out=player_id).values_list("pk", flat=True))
        tables = [
            each
            for each in WaitingTable.all(player_id)
            if each.table.pk not in barred and _suits_viewer(each)
        ]
        if not tables:
            return open_table(player_id, SEATS, origin=Table.Origin.MATCHED)
        table = min(tables, key=_distance_from_a_match).table
        sit(table.pk, player_id, matched=True)
        return table


def move_half_full_tables_on() -> None:
    # Looked for twice, because the lock makes moves wait and is rarely needed.
    if _waited_enough():
        with exclusive():
            for waiting in _waited_enough():
                if waiting.starts_by_itself:
                    deal_to_those_there(waiting)
                else:
                    Table.objects.filter(pk=waiting.table.pk).update(overdue=True)
                    announce(waiting.table)


def _suits_viewer(waiting: WaitingTable) -> bool:
    if waiting.my_chair and waiting.my_chair.ready:  # They have agreed to its terms.
        return len(waiting.people) > 1 or waiting.free_chairs > 0
    has_room = waiting.my_chair or waiting.kept_for_me or waiting.free_chairs
    would_wait = waiting.offline and not waiting.leaves_out_the_offline
    return bool(has_room and waiting.first_to_ask and waiting.has_usual_terms and not would_wait)


def _distance_from_a_match(waiting: WaitingTable) -> tuple[int, ...]:
    others = waiting.people - {waiting.viewer_id}
    return (
        not waiting.kept_for_me,
        len(others) == len(waiting.offline),  # Nobody else is there.
        not waiting.my_chair,
        bool(waiting.deciding),
        waiting.empty_chairs + len(waiting.offline),
    )


def _waited_enough() -> list[WaitingTable]:
    return [each for each in WaitingTable.all() if each.lacks_only_strangers and _is_due(each)]


def _is_due(waiting: WaitingTable) -> bool:
    last_came = max(chair.taken_at for chair in waiting.present if chair.player_id)
    if waiting.starts_by_itself:
        return waits.have_passed(STARTS_AFTER, last_came)
    return not waiting.table.overdue and waits.have_passed(OVERDUE_AFTER, last_came)
