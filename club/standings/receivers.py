import time
from datetime import datetime
from typing import Any

from django.dispatch import receiver

from club.members.models import Player
from club.members.signals import name_leaving, players_merging
from club.standings import league
from club.standings.models import EarlierChampion, Standing
from club.standings.ratings import rate_match, rebuild_pending, request_rebuild
from club.standings.rebuild import rebuild
from club.standings.recount import SHORT_HISTORY
from club.standings.seasons import close_gap, make_room
from game.matches.results import latest_sequence
from game.models import Match
from game.runtime import background, jobs
from game.signals import (
    Result,
    housekeeping,
    match_finishing,
    result_backdated,
    result_changed,
    result_lifted,
)

RETRY_AFTER = 10.0  # Seconds.


@receiver(match_finishing)
def match_finished(result: Result, **kwargs: Any) -> None:
    rate_match(result)


@receiver(result_changed)
def follow_change(match: Match, **kwargs: Any) -> None:
    if match.kind in Match.RATED_KINDS:
        request_rebuild()


@receiver(result_lifted)
def follow_lifting(sequence: int, **kwargs: Any) -> None:
    close_gap(sequence)


@receiver(result_backdated)
def follow_backdating(sequence: int, at: datetime, **kwargs: Any) -> None:
    make_room(sequence, at)
    request_rebuild()


@receiver(players_merging)
def players_merged(kept: Player, removed: Player, **kwargs: Any) -> None:
    Standing.objects.filter(player=removed).delete()
    EarlierChampion.of(removed).update(player=kept, name="")
    league.ask_again_about(kept, removed)
    request_rebuild()


@receiver(name_leaving)
def forget_name(player: Player, **kwargs: Any) -> None:
    EarlierChampion.of(player).update(player=player, name="")


@receiver(housekeeping)
def rebuild_if_requested(**kwargs: Any) -> None:
    if not rebuild_pending():
        return
    if latest_sequence() <= SHORT_HISTORY:
        rebuild()
    else:
        background.start(_rebuild_apart)


def _rebuild_apart() -> None:
    try:
        # At the usual priority: moves wait whenever it holds the write lock.
        jobs.run_in_child(rebuild)
    except jobs.JobFailed:
        time.sleep(RETRY_AFTER)
        raise
