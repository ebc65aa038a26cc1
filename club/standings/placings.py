"""Keeps the Placings of each ended night, which leagues and profiles read."""

from django.db.models import F, QuerySet

from club.nights.models import Night
from club.nights.scores import standings_of
from club.standings.models import Placing
from game.runtime import news


def outdated_nights() -> QuerySet[Night]:
    return Night.objects.filter(is_open=False).exclude(placings_revision=F("revision"))


def store_placings(night: Night) -> None:
    """Copy the night's standings, or withdraw them while it is open. Call it under the lock."""
    withdrawn, _ = night.placings.all().delete()
    if not night.is_open:
        standings = standings_of(night)
        duraks = {row.player for row in standings.duraks}
        Placing.objects.bulk_create(
            Placing(
                night=night,
                player_id=row.player,
                rank=row.rank,
                score=row.points_a_round,
                durak=row.player in duraks,
            )
            for row in standings.rows
        )
        night.placings_revision = night.revision
        night.save(update_fields=["placings_revision"])
    if withdrawn or not night.is_open:
        news.changed("league")
