"""Ratings: written with each result, and worked out again from any match that changes."""

from collections.abc import Sequence
from typing import cast

from club.standings import ledger
from club.standings.figures import NEWCOMER, after_match
from club.standings.models import RebuildRequest
from club.standings.recount import Recount, is_short
from game.runtime import news
from game.signals import Result

# So few are rated again in the transaction of the change, which holds moves for some milliseconds.
RATED_AT_ONCE = 30


def rate_match(result: Result) -> None:
    """Rate a match inside the transaction that stores its result."""
    players = cast(Sequence[int], result.player_ids)
    known = ledger.figures_before(result.sequence, players)
    after = after_match([known.get(player, NEWCOMER) for player in players], result.places)
    keys = [(result.sequence, player) for player in players]
    ledger.write(dict(zip(keys, after, strict=True)))


def rate_again(since: int) -> None:
    """Follow a change to the matches from this sequence number on, now or in the background.

    Call it in the `exclusive()` transaction of the change, so that a crash cannot lose it.
    """
    if rebuild_pending() or not is_short(since, RATED_AT_ONCE):
        RebuildRequest.objects.create(since=since)
        news.housekeeping_due()
    else:
        Recount(since).step().apply()
        news.changed("recounted")


def rebuild_pending() -> bool:
    return RebuildRequest.objects.exists()


def differences_from_rebuild() -> list[str]:
    """Where the stored figures differ from a rebuild's. Changes nothing; play may go on."""
    recount, differences = Recount(0), []
    while True:
        step = recount.step()
        for sequence, player in sorted({*step.wrong, *step.surplus}):
            stored = step.stored.get((sequence, player), "nothing")
            due = step.wrong.get((sequence, player), "nothing")
            differences.append(f"Result {sequence}, player {player}: {stored} instead of {due}")
        if step.is_last:
            return differences
