"""Making a table, sitting down, leaving, and dealing once everyone is there."""

from django.contrib.auth import get_user_model
from django.utils import timezone

from game.matches.lifecycle import abort_match, current_match
from game.models import Clock, Match
from game.runtime.locking import exclusive
from game.signals import club_rules
from lobby import invitation_limits, notices
from lobby.changes import announce
from lobby.dealing import deal, drawn, held_by_matches, starting_with
from lobby.models import Chair, Notice, Table
from lobby.refusals import refused
from lobby.waiting_table import WaitingTable


def open_table(
    host_id: int,
    seats: int,
    *,
    rated: bool = True,
    clock_seconds: int = Clock.STANDARD,
    origin: Table.Origin = Table.Origin.SET_UP,
    game: str = "",
) -> Table:
    with exclusive():
        require_free(host_id)
        other_game = "" if game == club_rules().key else game
        if rated and other_game:
            raise refused("rated_other_game")
        leave_tables(host_id)
        notices.dismiss(host_id)
        table = Table.objects.create(
            host_id=host_id,
            rated=rated,
            clock_seconds=clock_seconds,
            origin=origin,
            rules_key=other_game,
        )
        host = Chair(table=table, player_id=host_id, ready=True)
        Chair.objects.bulk_create([host, *(Chair(table=table) for _ in range(seats - 1))])
        announce(table)
    return table


def sit(table_id: int, player_id: int, *, matched: bool = False) -> None:
    """Take a chair, or agree to a rematch from one's own. The last to do so starts the match."""
    with exclusive():
        table = table_by_id(table_id)
        chairs = list(table.chairs.all())
        chair = next((each for each in chairs if each.player_id == player_id), None)
        if table.live_match:
            if chair:
                return
            raise refused("full")
        require_free(player_id)
        if chair is None:
            if table.kept_out.filter(pk=player_id).exists():
                raise refused("kept_out")
            chair = _chair_for(player_id, chairs)
            leave_tables(player_id)
            notices.dismiss(player_id)
            Table.objects.filter(pk=table.pk).update(overdue=False)
        if invited := chair.kept_for_id:
            invitation_limits.note_accepted(table.host_id, player_id)
        chair.player_id, chair.kept_for, chair.ready = player_id, None, True
        chair.matched, chair.taken_at = matched, timezone.now()
        chair.save()
        deal_if_ready(table, player_id)
        announce(table, invited)


def leave(table_id: int, player_id: int) -> None:
    """Get up from this table, or turn down the chair that it keeps for the player.

    That cancels their match here if it still waits for someone to open it.
    """
    with exclusive():
        chairs = Chair.objects.filter(table_id=table_id).select_related("table")
        if chair := chairs.filter(player_id=player_id).first():
            match = current_match(player_id)
            if match and match.pk == chair.table.match_id:
                if not _waits_for_someone(match):
                    raise refused("playing")
                abort_match(match.pk, Match.AbortReason.UNOPENED, by=player_id)
            if inviter := WaitingTable.at(chair.table, player_id).inviter:
                notices.tell(inviter.pk, Notice.Kind.DECLINED, player_id)
            vacate(chair)
        elif chair := chairs.filter(kept_for_id=player_id).first():
            notices.tell(chair.table.host_id, Notice.Kind.DECLINED, player_id)
            invitation_limits.note_declined(chair.table.host_id, player_id)
            vacate(chair)


def leave_tables(*player_ids: int) -> None:
    """Free the players' chairs, if they have any. A match of theirs goes on."""
    with exclusive():
        for chair in Chair.objects.filter(player__in=player_ids):
            vacate(chair)


def vacate(chair: Chair) -> None:
    """Empty the chair. A host hands the table to whoever has sat longest; the last closes it.

    A challenge closes with either chair, so that no stranger takes the place of its guest.
    """
    table = Table.objects.filter(pk=chair.table_id).first()
    if table is None:
        return
    Chair(pk=chair.pk, table=table).save()
    announce(table, chair.player_id, chair.kept_for_id)
    if table.is_challenge:
        table.delete()
    elif chair.player_id == table.host_id:
        heir = table.chairs.exclude(player=None).order_by("taken_at").first()
        if heir and heir.player_id:
            table.host_id = heir.player_id
            table.save(update_fields=["host"])
        else:
            table.delete()


def deal_if_ready(table: Table, asker_id: int) -> None:
    """Start the match if every chair is taken and everyone wants it."""
    waiting = WaitingTable.at(table, asker_id)
    if waiting.empty_chairs or waiting.deciding:
        return
    if waiting.leaves_out_the_offline and not _is_rematch(table, waiting.chairs):
        deal_to_those_there(waiting)
    else:
        _deal(table, waiting.chairs)


def deal_to_those_there(waiting: WaitingTable) -> None:
    """Free the chairs of those who are offline, take all empty ones away, and start.

    If only one player is left, the table keeps its chairs and waits.
    """
    for chair in waiting.offline:
        notices.tell(chair.player_id or 0, Notice.Kind.LEFT_OUT)
        vacate(chair)
    if len(waiting.present) < 2:
        return
    waiting.table.chairs.filter(player=None, bot="").delete()
    announce(waiting.table, *(chair.kept_for_id for chair in waiting.invited))
    _deal(waiting.table, waiting.present)


def _deal(table: Table, chairs: list[Chair]) -> None:
    if busy := held_by_matches(chair.player_id for chair in chairs if chair.player_id):
        for chair in chairs:
            if chair.player_id in busy:
                vacate(chair)
        return
    order, table.rotations = _next_order(table, chairs)
    table.match = deal([chair.player_id or chair.bot for chair in order], table, table.match_id)
    table.overdue = False
    table.save(update_fields=["match", "rotations", "overdue"])
    for number, chair in enumerate(order):
        chair.last_seat, chair.ready = number, False
    Chair.objects.bulk_update(order, ["last_seat", "ready"])
    notices.dismiss(*(chair.player_id for chair in order if chair.player_id))


def require_free(player_id: int) -> None:
    """Refuse a player who may not start something new. A practice match is not in the way."""
    # Asked again under the lock: a suspension may have come in since the request was let in.
    if not get_user_model().objects.filter(pk=player_id, is_active=True).exists():
        raise refused("suspended")
    if held_by_matches([player_id]):
        match = current_match(player_id)
        raise refused("match_waits" if match and _waits_for_someone(match) else "playing")


def _waits_for_someone(match: Match) -> bool:
    return match.seats.filter(playing=True, opened=False).exists()


def _next_order(table: Table, chairs: list[Chair]) -> tuple[list[Chair], int]:
    """The chairs in seat order for the next match, and the table's `rotations` with it.

    The same players move round by one seat until each has had every seat; then they draw again.
    """
    if not _is_rematch(table, chairs):
        return drawn(chairs), 0
    before = sorted(chairs, key=lambda chair: chair.last_seat or 0)
    if table.match and table.match.status == Match.Status.ABORTED:
        return before, table.rotations
    if table.rotations + 1 == len(chairs):
        return drawn(chairs), 0
    return starting_with(before[1], before), table.rotations + 1


def _is_rematch(table: Table, chairs: list[Chair]) -> bool:
    """Whether exactly the players of the last match sit here."""
    last_seats = {chair.last_seat for chair in chairs}
    return table.match is not None and last_seats == set(range(table.match.size))


def table_by_id(table_id: int) -> Table:
    tables = Table.objects.select_related("host", "match").defer("match__deal")
    if table := tables.filter(pk=table_id).first():
        return table
    raise refused("closed")


def _chair_for(player_id: int, chairs: list[Chair]) -> Chair:
    kept = [chair for chair in chairs if chair.kept_for_id == player_id]
    if available := kept or [chair for chair in chairs if chair.free]:
        return available[0]
    raise refused("full" if all(chair.taken for chair in chairs) else "kept")
