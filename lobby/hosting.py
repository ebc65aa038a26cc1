"""What the host of a table may do while no match is being played there."""

from django.contrib.auth import get_user_model
from django.db.models import Q
from django.utils import timezone

from game.runtime.locking import exclusive
from lobby import invitation_limits, notices
from lobby.changes import announce
from lobby.models import Chair, Notice, Table
from lobby.refusals import refused
from lobby.seating import deal_if_ready, deal_to_those_there, table_by_id, vacate
from lobby.waiting_table import WaitingTable


def keep_chair(table_id: int, host_id: int, name: str) -> None:
    with exclusive():
        table = _hosted(table_id, host_id)
        guest = get_user_model().objects.meant(name)
        if guest is None or not guest.is_active:
            raise refused("no_such_member")
        invite(table, guest.pk)


def invite(table: Table, guest_id: int) -> None:
    """Keep a free chair for the guest, whose pages show an invitation for as long as it is kept."""
    if table.chairs.filter(Q(player=guest_id) | Q(kept_for=guest_id)).exists():
        raise refused("already_here")
    chair = _free_chair(table)
    invitation_limits.note_sent(table.host_id, guest_id)
    table.kept_out.remove(guest_id)
    chair.kept_for_id, chair.taken_at = guest_id, timezone.now()
    chair.save()
    announce(table)


def add_bot(table_id: int, host_id: int, level: str) -> None:
    """Seat a computer player. Whoever came for a rated match has to agree to an unrated one."""
    with exclusive():
        table = _hosted(table_id, host_id)
        chair = _free_chair(table)
        chair.bot = level
        chair.save()
        for guest in table.chairs.filter(matched=True, ready=True).exclude(player=host_id):
            notices.tell(guest.player_id or 0, Notice.Kind.NOW_UNRATED, host_id)
            Chair(pk=guest.pk, table=table, kept_for_id=guest.player_id).save()
        deal_if_ready(table, host_id)
        announce(table)


def clear_chair(table_id: int, host_id: int, chair_id: int, player_id: int | None) -> None:
    """Remove a player, who is then kept out, or a computer player, or stop keeping the chair.

    `player_id` is whom the host saw sitting there, so that a late tap removes nobody else.
    """
    with exclusive():
        table = _hosted(table_id, host_id)
        chair = table.chairs.filter(pk=chair_id).first()
        if chair is None or chair.player_id != player_id:
            raise refused("chair_changed")
        if player_id and player_id != host_id:
            table.kept_out.add(player_id)
            notices.tell(player_id, Notice.Kind.REMOVED, host_id)
        vacate(chair)


def start_early(table_id: int, player_id: int) -> None:
    """Start with those who are there, without the empty chairs and whoever is offline."""
    with exclusive():
        waiting = WaitingTable.at(table_by_id(table_id), player_id)
        if not waiting.i_decide_the_start:
            raise refused("not_host")
        if waiting.table.live_match:
            raise refused("started")
        if len(waiting.present) < 2:
            raise refused("too_few_online" if waiting.offline else "too_few")
        if any(chair.undecided for chair in waiting.present if chair != waiting.my_chair):
            raise refused("undecided")
        deal_to_those_there(waiting)


def _hosted(table_id: int, host_id: int) -> Table:
    table = table_by_id(table_id)
    if table.host_id != host_id:
        raise refused("not_host")
    if table.live_match:
        raise refused("started")
    return table


def _free_chair(table: Table) -> Chair:
    if chair := table.chairs.filter(player=None, kept_for=None, bot="").first():
        return chair
    raise refused("chair_changed")
