"""Ratings: written with each result, and rebuilt when history changes."""

from collections.abc import Sequence
from typing import cast

from club.standings import ledger
from club.standings.figures import NEWCOMER, after_match
from club.standings.models import RebuildRequest
from club.standings.recount import Recount
from game.matches.results import latest_sequence
from game.models import Match
from game.runtime import news
from game.signals import Result


def rate_match(result: Result) -> None:
    """Three queries, inside the transaction that stores the result."""
    if result.kind not in Match.RATED_KINDS:
        return
    players = cast(Sequence[int], result.player_ids)
    known = ledger.current_figures(players)
    before = [known.get(player, NEWCOMER) for player in players]
    after = after_match(before, result.places, ledger.method_in_use())
    keys = [(result.sequence, player) for player in players]
    ledger.write(dict(zip(keys, after, strict=True)))


def request_rebuild() -> None:
    """Call it in the `exclusive()` transaction that changed history, so a crash cannot lose it."""
    RebuildRequest.objects.create()
    news.changed("results")
    news.housekeeping_due()


def rebuild_pending() -> bool:
    return RebuildRequest.objects.exists()


def differences_from_rebuild() -> list[str]:
    """Where the stored figures differ from a rebuild's. Changes nothing; play may go on."""
    recount, differences = Recount(ledger.method_in_use()), []
    last = latest_sequence()
    while recount.reached < last:
        step = recount.step(last)
        for sequence, player in sorted({*step.wrong, *step.surplus}):
            stored = step.stored.get((sequence, player), "nothing")
            due = step.wrong.get((sequence, player), "nothing")
            differences.append(f"Result {sequence}, player {player}: {stored} instead of {due}")
    return differences
