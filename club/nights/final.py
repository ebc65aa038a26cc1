"""Who plays the final."""

import random
from collections.abc import Collection

from django.utils import timezone

from club.members.models import Player
from club.nights.attendance import (
    announce,
    disqualified_ids,
    present_at,
    present_ids,
    without_phones,
)
from club.nights.models import IS_PLAYED, Chair, Night, NightTable
from club.nights.scores import shared_standings_of, standings_of
from club.scoring.ranking import Row, Standings
from game.matches.lifecycle import abort_match
from game.models import Match
from game.runtime import news
from game.runtime.locking import exclusive
from lobby.seating import leave_tables


def contenders(
    night: Night, standings: Standings, among: Collection[int] | None = None
) -> list[Row]:
    """Those with a finished deal who are still here, best first. The lot orders a shared place."""

    def order(row: Row) -> tuple[int, float]:
        # Seeded, so that the pages name the same finalists as are seated later.
        return row.qualifying_rank, random.Random(f"{night.pk}:{row.player}").random()

    here = present_ids(night) if among is None else among
    return sorted((row for row in standings.rows if row.played and row.player in here), key=order)


def tend_final(table: NightTable) -> None:
    """Give the chair of a finalist who has left to the next in line."""
    night = table.round.night
    # Asked without the lock first, because moves wait for it.
    if not _has_begun(table) and _changes(table, shared_standings_of(night)):
        with exclusive():
            follow_qualifying(night)


def follow_qualifying(night: Night, by: int | None = None) -> list[tuple[Player, Player]]:
    """Until the final's first card or entry, seat whoever qualifies now. Gives who left and came.

    Call it under the lock.
    """
    finals = NightTable.objects.filter(round__night=night, round__is_final=True, done=False)
    if not (table := finals.first()) or _has_begun(table):
        return []
    if not (changes := _changes(table, standings_of(night))):
        return []
    if dealt := table.deals.filter(settled=False).first():
        if not abort_match(dealt.match_id, Match.AbortReason.ADMIN, by=by, version=0):
            return []  # A card was quicker, or housekeeping has yet to see that the deal is over.
        table.deals.update(settled=True)
    swapped = []
    for chair, player_id in changes:
        gone, chair.player, chair.leaves_after = (
            chair.player,
            Player.objects.get(pk=player_id),
            None,
        )
        chair.save()
        swapped.append((gone, chair.player))
        announce(gone.pk)
        announce(player_id)
    coming = [player_id for _, player_id in changes]
    table.real_cards |= bool(without_phones(coming))
    table.idle_since = timezone.now()
    table.save(update_fields=["real_cards", "idle_since"])
    if table.real_cards:
        leave_tables(*coming)
    news.changed("night-deals", f"night-table:{table.pk}")
    return swapped


def _has_begun(table: NightTable) -> bool:
    under_way = table.deals.filter(match__status=Match.Status.LIVE, match__moves__isnull=False)
    return under_way.exists() or table.deals.filter(IS_PLAYED).exists()


def _changes(table: NightTable, standings: Standings) -> list[tuple[Chair, int]]:
    """Each chair that is due to someone else, and to whom."""
    night, chairs = table.round.night, list(table.chairs.all())
    if table.real_cards:  # Someone who cheated in the final is on its slip.
        barred = disqualified_ids(night)
        chairs = [c for c in chairs if c.player_id not in barred or c.leaves_after == 0]
    since = dict(present_at(night).values_list("player", "since"))
    seated = {chair.player_id for chair in chairs}
    # A final with real cards may have been played already, so a check-out frees no chair there.
    staying = {c.player_id for c in chairs if c.leaves_after != 0}
    staying = staying if table.real_cards else seated & since.keys()
    in_line = [row.player for row in contenders(night, standings, staying | since.keys() - seated)]
    # Whoever checks in after the final was seated puts nobody out of it.
    in_line.sort(key=lambda each: each not in seated and since[each] > table.round.started_at)
    due = in_line[: len(chairs)]
    # Those who have left go first, in case too few are in line to replace everyone.
    leaving = sorted(
        (chair for chair in chairs if chair.player_id not in due),
        key=lambda chair: chair.player_id in staying,
    )
    return list(zip(leaving, [each for each in due if each not in seated], strict=False))
