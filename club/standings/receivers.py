import time
from typing import Any

from django.dispatch import receiver

from club.standings import tally
from club.standings.ratings import rate_match
from club.standings.rebuild import rebuild, requests
from club.standings.recount import is_short
from game.models import Match
from game.runtime import background, jobs
from game.signals import Result, housekeeping, match_finishing

# So many matches are rated again sooner than a new process could start.
RATED_IN_THIS_PROCESS = 500
RETRY_AFTER = 10.0  # Seconds.


@receiver(match_finishing)
def count_match(result: Result, **kwargs: Any) -> None:
    if result.kind in Match.RATED_KINDS:
        rate_match(result)
        tally.count_finished(result)


@receiver(housekeeping)
def rebuild_if_requested(**kwargs: Any) -> None:
    request, since = requests()
    if request is None:
        return
    if is_short(since, RATED_IN_THIS_PROCESS):
        rebuild()
    else:
        background.start(_rebuild_in_child)


def _rebuild_in_child() -> None:
    try:
        # At the usual priority: moves wait whenever it holds the write lock.
        jobs.run_in_child(rebuild)
    except jobs.JobFailed:
        time.sleep(RETRY_AFTER)
        raise
