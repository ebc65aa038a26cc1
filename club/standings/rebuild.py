"""The one routine that makes the stored figures agree with history.

It corrects a few matches at a time, so moves never wait for long. A match that finishes meanwhile
is rated from whatever stands, and is corrected in its turn. The request is only removed at the
very end, so after a crash the rebuild simply starts again.
"""

from django.db.models import Max

from club.standings import ledger
from club.standings.models import RebuildRequest, Standing
from club.standings.recount import MATCHES_A_STEP, Recount, Step
from club.standings.seasons import crown_champions
from game.matches.results import latest_sequence
from game.runtime import news
from game.runtime.locking import exclusive


def rebuild() -> None:
    """Return once no request is left."""
    while (request := _newest_request()) is not None:
        if _correct_standings(request):
            crown_champions()
            with exclusive():
                RebuildRequest.objects.filter(pk__lte=request).delete()
                news.changed("results", "recounted")


def _correct_standings(request: int) -> bool:
    """False if history changed again, or another process finished the work first."""
    recount = Recount(ledger.method_in_use())
    while (last := latest_sequence()) - recount.reached > MATCHES_A_STEP // 10:
        step = recount.step(last)
        if step.wrong or step.surplus:
            with exclusive():
                if _newest_request() != request:
                    return False
                _apply(step)
    # No match can finish during the last step, so the next one is rated from correct figures.
    with exclusive():
        if _newest_request() != request:
            return False
        last = latest_sequence()
        while recount.reached < last:
            _apply(recount.step(last))
    return True


def _apply(step: Step) -> None:
    ledger.write(step.wrong)
    for sequence, player in step.surplus:
        Standing.objects.filter(sequence=sequence, player=player).delete()


def _newest_request() -> int | None:
    newest: int | None = RebuildRequest.objects.aggregate(newest=Max("pk"))["newest"]
    return newest
