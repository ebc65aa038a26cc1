"""Telling people what happened to a chair while they were not looking."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from game.runtime import news
from lobby.models import Notice

# Whoever went home from a table need not hear of it next week.
SHOWN_FOR = timedelta(hours=1)


def tell(player_id: int, kind: Notice.Kind, about_id: int | None = None) -> None:
    Notice.objects.filter(at__lt=timezone.now() - SHOWN_FOR).delete()
    Notice.objects.update_or_create(
        player_id=player_id, kind=kind, about_id=about_id, defaults={"at": timezone.now()}
    )
    news.changed(f"player:{player_id}")


def notices_for(player_id: int) -> QuerySet[Notice]:
    recent = Notice.objects.filter(player_id=player_id, at__gte=timezone.now() - SHOWN_FOR)
    return recent.prefetch_related("about").order_by("at")


def dismiss(*player_ids: int) -> None:
    if Notice.objects.filter(player__in=player_ids).delete()[0]:
        news.changed(*(f"player:{pk}" for pk in player_ids))
