"""What the standings hear of club nights: tonight's lines, and each finished night's placings."""

from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import Exists, OuterRef
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext

from club.nights.models import Night, NightMatch
from club.nights.results import Row, results_of, shared_results_of
from club.standings import league
from club.standings.leaderboard import Line
from club.standings.models import LeagueNight, Placing
from club.standings.signals import NightInPlay, tonight_wanted
from game.models import Match
from game.runtime import news
from game.runtime.locking import exclusive
from game.signals import housekeeping, result_changed

# Other housekeeping waits meanwhile.
NIGHTS_AT_A_TIME = 10


def report(night: Night) -> None:
    with exclusive():
        if night.is_open:
            league.withdraw_night(night.pk)
            return
        results = results_of(night)
        duraks = {row.line.player for row in results.duraks}
        copy = LeagueNight(
            pk=night.pk,
            name=night.name,
            path=night.get_absolute_url(),
            played_at=_played_at(night),
        )
        placings = [
            Placing(
                night=copy,
                player_id=row.line.player,
                rank=row.line.rank,
                score=row.line.points_a_round,
                durak=row.line.player in duraks,
            )
            for row in results.rows
        ]
        league.store_night(copy, placings)


@receiver(post_save, sender=Night)
def report_when_ended_or_reopened(instance: Night, **kwargs: Any) -> None:
    report(instance)


@receiver(result_changed)
def report_changed_deal(match: Match, **kwargs: Any) -> None:
    if deal := NightMatch.objects.filter(match=match).first():
        report(deal.table.round.night)


@receiver(housekeeping)
def report_the_rest(**kwargs: Any) -> None:
    """The nights from before there were leagues, and those of merged players."""
    known = LeagueNight.objects.filter(pk=OuterRef("pk"), outdated=False)
    due = Night.objects.filter(~Exists(known), is_open=False)
    for night_id in due.values_list("pk", flat=True)[:NIGHTS_AT_A_TIME]:
        with exclusive():
            if night := due.filter(pk=night_id).first():
                report(night)
                news.housekeeping_due()


@receiver(tonight_wanted)
def offer_tonight(**kwargs: Any) -> NightInPlay | None:
    if not (night := Night.tonight()):
        return None
    lines = [
        Line(
            row.line.player,
            row.name,
            rank=row.line.rank,
            points=Decimal(row.line.points),
            matches=row.line.deals,
            wins=row.line.wins,
            duraks=row.line.duraks,
            decided=_what_placed(row),
        )
        for row in shared_results_of(night).rows
    ]
    return NightInPlay(str(night), night.day, night.get_absolute_url(), "night", lines)


def _played_at(night: Night) -> datetime:
    """Kept between its opening and its end, which follow a clock that was corrected meanwhile."""
    first_round = night.rounds.first()
    began = max(night.opened_at, first_round.started_at) if first_round else night.opened_at
    return min(began, night.ended_at or began)


def _what_placed(row: Row) -> str:
    if row.line.final_points is None:
        return row.tie_break
    final = gettext("Points in the final: %(number)d") % {"number": row.line.final_points}
    return " · ".join(filter(None, [final, row.tie_break]))
