"""A club from version 1.0 chooses between its old rating and the new one."""

import json
from dataclasses import replace

from club.members.access import require_admin
from club.members.models import Player
from club.site.action_log import log_action
from club.standings import leaderboard, ledger
from club.standings.figures import FIRST_RATING, NEW_METHOD, OLD_METHOD
from club.standings.leaderboard import Line
from club.standings.logged import Logged
from club.standings.models import MethodChoice
from club.standings.ratings import request_rebuild
from club.standings.recount import SHORT_HISTORY, Recount
from game.matches.results import latest_sequence
from game.runtime import jobs
from game.runtime.locking import exclusive


def as_if_switched(lines: list[Line]) -> list[Line]:
    """The same players, rated and ranked by the method that is not in use. Raises JobFailed."""
    short = latest_sequence() <= SHORT_HISTORY
    found = (
        _other_ratings() if short else jobs.run_in_child(_other_ratings, priority=jobs.Priority.LOW)
    )
    ratings = dict(json.loads(found))
    others = [
        replace(line, rating=rating, change=rating - FIRST_RATING)
        for line in lines
        # It is missing if the player's only match has just been voided.
        if (rating := ratings.get(line.player_id)) is not None
    ]
    return leaderboard.by_rating(others)


def _other_ratings() -> bytes:
    other = NEW_METHOD if ledger.method_in_use() is OLD_METHOD else OLD_METHOD
    final = Recount(other).final_figures(latest_sequence())
    return json.dumps([(player, figures.rating) for player, figures in final.items()]).encode()


def switch(by: Player, to_old: bool) -> None:
    with exclusive():
        require_admin(by)
        if MethodChoice.objects.exclude(keeps_old=to_old).update(keeps_old=to_old):
            request_rebuild()
            log_action(by, Logged.OLD_RATING_CHOSEN if to_old else Logged.NEW_RATING_CHOSEN)
