from typing import cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from club.members.models import Player, PlayerQuerySet, name_order
from club.organiser.admin.base import GuardedAdmin


class PlayerAdmin(GuardedAdmin):
    """Shows players, read-only. They are changed on the organiser's pages."""

    fields = ["username", "membership", "joined_at", "last_login"]
    list_display = ["username", "membership", "joined_at", "last_login"]
    search_fields = ["plain_key"]
    ordering = (*name_order(),)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return cast(PlayerQuerySet, queryset).matching(search_term), False

    def view_on_site(self, player: Player) -> str:
        return reverse("organiser_player", args=[player.pk])
