"""What admins and stewards do to matches and to the club, in the manner of `player_actions`."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from club.members import access
from club.members.models import Player
from club.nights import round_time
from club.organiser.logged import Logged
from club.site.action_log import log_action
from club.site.models import Club
from game.matches import lifecycle, timekeeping
from game.models import Match
from game.runtime import news
from game.runtime.locking import exclusive
from game.runtime.refused import Refused


def abort(actor: Player, match: Match) -> None:
    access.require_steward(actor)
    with exclusive():
        if not lifecycle.abort_match(match.pk, Match.AbortReason.ADMIN, by=actor.pk):
            raise Refused(
                "match_over", _("Match %(number)s is already over.") % {"number": match.pk}
            )
        log_action(actor, Logged.MATCH_ABORTED, number=match.pk)


def pause_clocks(actor: Player, paused: bool) -> None:
    access.require_steward(actor)
    with exclusive():
        if paused != timekeeping.clocks_paused():
            round_time.pause_clocks(paused)
            log_action(actor, Logged.CLOCKS_PAUSED if paused else Logged.CLOCKS_RESTARTED)


def announce(actor: Player, text: str) -> None:
    access.require_steward(actor)
    _change_club(actor, {"announcement": text})


def change_settings(actor: Player, values: Mapping[str, Any]) -> None:
    access.require_admin(actor)
    _change_club(actor, values)


def _change_club(actor: Player, values: Mapping[str, Any]) -> None:
    with exclusive():
        club = Club.load()
        for field, value in values.items():
            if getattr(club, field) != value:
                setattr(club, field, value)
                what = Logged[f"{field.upper()}_{'SET' if value else 'CLEARED'}"]
                if field == "rules_key":
                    value = club.rules.name
                    news.changed("lobby")
                shown = {"value": value} if "%(value)s" in what.value else {}
                log_action(actor, what, None, **shown)
        club.save()
