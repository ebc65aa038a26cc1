"""Keeps the night moving, and carries the end of one that ended by itself to its season."""

from typing import Any

from django.dispatch import receiver

from club.nights.housekeeping import advance
from club.standings.placings import outdated_nights, store_placings
from club.standings.rebuild import rebuild
from club.standings.seasons import crown
from game.runtime import news
from game.runtime.locking import exclusive
from game.signals import housekeeping

NIGHTS_AT_A_TIME = 10  # Other housekeeping waits meanwhile.


@receiver(housekeeping)
def keep_house(**kwargs: Any) -> None:
    advance()
    _place_nights(NIGHTS_AT_A_TIME)


def catch_up() -> None:
    """Work out every figure that an upgrade has left to be worked out."""
    _place_nights()
    rebuild()


def _place_nights(most: int | None = None) -> None:
    for night_id in outdated_nights().values_list("pk", flat=True)[:most]:
        with exclusive():
            if night := outdated_nights().filter(pk=night_id).first():
                store_placings(night)
                if night.season:
                    crown(night.season)
                news.housekeeping_due()
