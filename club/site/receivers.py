"""Open pages and sockets follow a changed player or session, and a match the club's settings."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import F
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from club.site.models import Club
from game.engine import Rules
from game.matches.timekeeping import refresh_player
from game.models import Match
from game.runtime import news
from game.signals import asking_club_rules, clock_corrected, match_starting


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def player_saved(instance: Any, created: bool, update_fields: Any, **kwargs: Any) -> None:
    if created or update_fields == {"last_login"}:
        return
    news.sign_in_changed(instance.pk)
    news.changed("seats", "results", f"player:{instance.pk}")
    refresh_player(instance.pk)


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **kwargs: Any) -> None:
    if player_id := instance.get_decoded().get(SESSION_KEY):
        news.sign_in_changed(int(player_id))


@receiver(match_starting)
def show_known_cards(match: Match, **kwargs: Any) -> None:
    match.known_cards = match.known_cards or Club.load().known_cards


@receiver(asking_club_rules)
def name_the_game(**kwargs: Any) -> Rules:
    return Club.load().rules


@receiver(clock_corrected)
def keep_sign_ins(by: timedelta, **kwargs: Any) -> None:
    """Extend sign-ins by a correction of the clock, which may have started years in the past."""
    if by > timedelta(days=1):
        Session.objects.update(expire_date=F("expire_date") + by)
