"""What a steward can change about a round once it is seated. Call each under the lock."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from club.members.models import Player
from club.nights.attendance import announce, present_at, present_ids, without_phones
from club.nights.final import follow_qualifying
from club.nights.models import IS_PLAYED, LARGEST_TABLE, Chair, Night, NightMatch, NightTable
from club.nights.rounds import waiting_ids
from club.nights.tables import call_off_deal, move_on, turn_to_real_cards
from game.models import Match
from game.runtime import news
from game.runtime.refused import Refused
from lobby.seating import leave_tables


def switch_table(table: NightTable, real_cards: bool, by: int) -> bool:
    """Turn a table to real cards or to phones.

    False if it plays that way already. A deal in progress on phones is aborted.
    """
    if table.real_cards == real_cards:
        return False
    if not real_cards and (stranded := _without_phones_at(table)):
        raise Refused(
            "no_phone",
            gettext("%(name)s plays without a phone, so this table needs real cards.")
            % {"name": Player.objects.get(pk=min(stranded)).username},
        )
    _begin_again(table, real_cards, by)
    return True


def switch_night(night: Night, real_cards: bool, by: int) -> bool:
    """Turn the night to real cards or to phones.

    Open tables follow at once, except those that someone without a phone sits at.
    """
    if not Night.objects.filter(pk=night.pk, real_cards=not real_cards).update(
        real_cards=real_cards
    ):
        return False
    for table in NightTable.objects.filter(round__night=night, done=False):
        if real_cards or not _without_phones_at(table):
            switch_table(table, real_cards, by)
    announce()
    return True


def mark_without_phone(player: Player, without_phone: bool, by: int) -> bool:
    """Note whether a player has no phone.

    False if nothing changes. The table at which the player sits turns to real cards.
    """
    if not without_phone and player.unclaimed:
        raise Refused(
            "unclaimed",
            gettext("%(name)s has to claim the name on a phone first.") % {"name": player.username},
        )
    unmarked = Player.objects.filter(pk=player.pk, without_phone=not without_phone)
    if not unmarked.update(without_phone=without_phone):
        return False
    for table in NightTable.objects.filter(chairs__player=player, done=False):
        if _without_phones_at(table):
            switch_table(table, True, by)
    announce(player.pk)
    return True


def tables_not_begun(night: Night) -> QuerySet[NightTable]:
    """Open tables with no result and no card played. The final's chairs go by rank alone."""
    under_way = Q(match__status=Match.Status.LIVE, match__moves__isnull=False)
    begun = NightMatch.objects.filter(IS_PLAYED | under_way, table=OuterRef("pk"))
    return NightTable.objects.filter(
        ~Exists(begun), round__night=night, round__is_final=False, done=False
    )


def swap(night: Night, one: int, other: int, by: int) -> None:
    if one == other:
        raise Refused("same_player", gettext("Choose two different players."))
    chairs = list(Chair.objects.filter(table__in=tables_not_begun(night), player__in=[one, other]))
    if len(chairs) != 2:
        raise Refused(
            "table_begun", gettext("Players can be swapped only before their tables have begun.")
        )
    tables = {chair.table for chair in chairs}
    # A table that had real cards only for one member's sake goes back to phones without them.
    chosen = {table for table in tables if table.real_cards and not _without_phones_at(table)}
    first, second = chairs
    first.table, second.table = second.table, first.table
    first.position, second.position = second.position, first.position
    Chair.objects.bulk_update(chairs, ["table", "position"])
    for table in tables:
        needed = night.real_cards or table in chosen or bool(_without_phones_at(table))
        _begin_again(table, needed, by)


def tables_with_a_free_chair(night: Night) -> list[NightTable]:
    """The smallest first. The chair of someone who has left is free."""
    tables = list(tables_not_begun(night))
    chairs = Chair.objects.filter(table__in=tables).exclude(_is_free(night))
    taken = list(chairs.values_list("table", flat=True))
    free = [table for table in tables if taken.count(table.pk) < LARGEST_TABLE]
    return sorted(free, key=lambda table: taken.count(table.pk))


def give_free_chair(table: NightTable, player: Player, by: int) -> None:
    night = table.round.night
    if player.pk not in waiting_ids(night, table.round):
        raise Refused(
            "not_waiting",
            gettext("%(name)s is not waiting for a table.") % {"name": player.username},
        )
    if table not in tables_with_a_free_chair(night):
        raise Refused("no_free_chair", gettext("That table is full or has begun."))
    chairs = list(table.chairs.all())
    table.chairs.filter(player=player).delete()
    if table.chairs.count() == LARGEST_TABLE:
        table.chairs.filter(_is_free(night))[0].delete()
    table.chairs.create(player=player, position=chairs[-1].position + 1)
    if table.deals_planned > 1:
        table.deals_planned = table.chairs.count()
    leave_tables(player.pk)
    _begin_again(table, table.real_cards or player.plays_without_phone, by)


def note_deals_played(table: NightTable, player: Player, deals: int) -> None:
    """A player who has left a table with real cards stayed for so many of its deals."""
    chair = table.chairs.filter(player=player)
    if not table.real_cards or not chair or present_ids(table.round.night, among=[player.pk]):
        raise Refused(
            "not_leaving",
            gettext("%(name)s has not left a table with real cards.") % {"name": player.username},
        )
    entered = table.deals.filter(IS_PLAYED).values_list("match", flat=True)
    theirs = set(player.seats.filter(match__in=entered).values_list("match", flat=True))
    last = max((number for number, pk in enumerate(entered, 1) if pk in theirs), default=0)
    if deals < last:
        raise Refused(
            "played_more",
            gettext("Deal %(number)s was entered with %(name)s in it.")
            % {"number": last, "name": player.username},
        )
    chair.update(leaves_after=min(deals, LARGEST_TABLE))
    follow_qualifying(table.round.night)
    move_on(table.pk)
    news.changed("night-deals", f"night-table:{table.pk}")
    announce()


def _is_free(night: Night) -> Q:
    """Whether the chair is one that can be changed, at a table that has not begun."""
    gone = ~Q(player__in=present_at(night).values("player"))
    return gone & (Q(table__real_cards=False) | Q(leaves_after__isnull=False, leaves_after=0))


def _without_phones_at(table: NightTable) -> set[int]:
    seated = list(table.chairs.values_list("player", flat=True))
    return without_phones(present_ids(table.round.night, among=seated))


def _begin_again(table: NightTable, real_cards: bool, by: int) -> None:
    """Start the table over. At a table with phones, housekeeping then deals afresh."""
    call_off_deal(table, by)
    if real_cards and not table.real_cards:
        turn_to_real_cards(table)
    table.real_cards, table.idle_since = real_cards, timezone.now()
    table.save(update_fields=["real_cards", "idle_since", "deals_planned"])
    news.changed("night-deals", f"night-table:{table.pk}")
    announce()
