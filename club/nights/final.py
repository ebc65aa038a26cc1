"""Who plays the final."""

import random

from django.utils import timezone

from club.members.models import Player
from club.nights.attendance import announce, present_ids
from club.nights.models import PLAYED, Night, NightTable
from club.nights.results import Row, shared_results_of
from game.runtime import news
from game.runtime.locking import exclusive


def contenders(night: Night) -> list[Row]:
    """Those with a finished deal who are still here, best first. The lot orders a shared place."""

    def order(row: Row) -> tuple[int, float]:
        # Seeded, so that the pages name the same finalists as are seated later.
        return row.line.qualifying_rank, random.Random(f"{night.pk}:{row.line.player}").random()

    present = present_ids(night)
    rows = [row for row in shared_results_of(night).rows if row.line.deals]
    return sorted((row for row in rows if row.line.player in present), key=order)


def give_way(table: NightTable) -> None:
    """Until a deal of the final is finished, the next in line takes the chair of one who left."""
    night = table.round.night
    if not table.chairs.exclude(player__in=present_ids(night)).exists():
        return  # Asked without the lock first, because moves wait for it.
    with exclusive():
        table.refresh_from_db()
        deals = table.deals.filter(match__status__in=PLAYED) | table.deals.filter(settled=False)
        if table.done or deals.exists():
            return
        seated = set(table.chairs.values_list("player", flat=True))
        next_up = [row.line.player for row in contenders(night) if row.line.player not in seated]
        empty = table.chairs.exclude(player__in=present_ids(night))
        for chair, player_id in zip(empty, next_up, strict=False):
            chair.player = Player.objects.get(pk=player_id)
            chair.save()
            table.real_cards |= chair.player.plays_without_phone
            table.idle_since = timezone.now()
            table.save(update_fields=["real_cards", "idle_since"])
            news.changed(f"night-table:{table.pk}")
            announce(player_id)
