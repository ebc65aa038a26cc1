"""Makes the stored ratings agree with history, from the earliest match that changed.

It corrects a few matches at a time, so moves never wait for long. A match that finishes meanwhile
is rated from whatever stands, and is corrected in its turn. The requests note how far it has come,
so after a crash or a further change it goes on from there.
"""

from django.db.models import Max, Min

from club.standings.models import RebuildRequest
from club.standings.recount import MATCHES_A_STEP, Recount, is_short
from game.runtime import news
from game.runtime.locking import exclusive


def rebuild() -> None:
    """Rate matches again until no request is left."""
    while (asked := requests())[0] is not None:
        _correct_standings(*asked)


def requests() -> tuple[int | None, int]:
    """The newest request, and the earliest sequence number that any asks for."""
    found = RebuildRequest.objects.aggregate(newest=Max("pk"), since=Min("since"))
    return found["newest"], found["since"] or 0


def _correct_standings(request: int | None, since: int) -> None:
    """Store the recounted figures.

    Stops early if history changes again, or another process finishes the work first.
    """
    recount = Recount(since)
    while not is_short(recount.next, MATCHES_A_STEP):
        step = recount.step()
        if step.wrong or step.surplus:
            with exclusive():
                if requests()[0] != request:
                    return
                step.apply()
                RebuildRequest.objects.update(since=recount.next)
    # No match can finish during the last step, so the next one is rated from correct figures.
    with exclusive():
        if requests()[0] != request:
            return
        while not (step := recount.step()).is_last:
            step.apply()
        step.apply()
        RebuildRequest.objects.all().delete()
        news.changed("results", "recounted")
