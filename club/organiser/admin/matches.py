"""Tables and matches. Their fields are listed by name, and none of them holds a card."""

from typing import Any

from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from club.organiser import club_actions
from club.organiser.admin.base import GuardedAdmin
from club.organiser.search import listed_matches, matches_matching
from club.results.change import Change
from club.results.matches import CountAgain, Void
from club.results.views.asking import asks_first, submit
from game.models import Match
from game.runtime.refusing import showing_refusal
from lobby.models import Chair, Table


@asks_first
def _submit_each(request: HttpRequest, changes: list[Change]) -> HttpResponse:
    """One transaction each, so that one refusal does not undo the rest."""
    for change in changes:
        with showing_refusal(request):
            submit(request, change)
    return redirect(request.get_full_path())


class MatchAdmin(GuardedAdmin):
    fields = [
        "players",
        "kind",
        "rules_key",
        "status",
        "clock_seconds",
        "started_at",
        "ended_at",
        "ending",
    ]
    list_display = ["__str__", "players", "kind", "rules_key", "status", "started_at"]
    list_filter = ["status", "kind"]
    allowed_lookups = ("status__exact", "kind__exact")
    sortable_by = ()
    search_fields = ["pk"]
    actions = ["abort", "void", "undo_void"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return listed_matches()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        with showing_refusal(request):
            return matches_matching(queryset, search_term), False
        return queryset.none(), False

    def get_ordering(self, request: HttpRequest) -> tuple[str, ...]:
        # Nearly all matches are finished, and the index on status holds them in this order.
        finished = request.GET.get("status__exact") == Match.Status.FINISHED
        return ("-sequence",) if finished else ()

    def view_on_site(self, match: Match) -> str:
        return match.get_absolute_url()

    @admin.display(description=_("players"))
    def players(self, match: Match) -> str:
        return ", ".join(
            f"{seat.name} ({seat.place})" if seat.place else seat.name for seat in match.named_seats
        )

    @admin.display(description=_("why it was aborted"))
    def ending(self, match: Match) -> str:
        if match.aborted_by:
            return _("Aborted by %(name)s.") % {"name": match.aborted_by}
        return str(match.get_abort_reason_display() or self.get_empty_value_display())

    @admin.action(description=_("Abort the selected matches"))
    def abort(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self.apply(request, club_actions.abort, matches)

    @admin.action(description=_("Void the selected matches"))
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> Any:
        return _submit_each(request, [Void(match.pk) for match in matches])

    @admin.action(description=_("Make the selected matches count again"))
    def undo_void(self, request: HttpRequest, matches: QuerySet[Match]) -> Any:
        return _submit_each(request, [CountAgain(match.pk) for match in matches])


class TableAdmin(GuardedAdmin):
    fields = ["host", "players", "rated", "clock_seconds", "match"]
    list_display = ["__str__", "players", "rated", "playing", "match"]
    ordering = ["-pk"]
    actions = ["abort"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        chairs = Prefetch("chairs", Chair.objects.select_related("player"))
        tables = Table.objects.select_related("host", "match").defer("match__deal")
        return tables.prefetch_related(chairs).order_by("-pk")

    def view_on_site(self, table: Table) -> str:
        return table.get_absolute_url()

    @admin.display(description=_("players"))
    def players(self, table: Table) -> str:
        return ", ".join(chair.name for chair in table.chairs.all() if chair.taken)

    @admin.display(description=_("Playing"), boolean=True)
    def playing(self, table: Table) -> bool:
        return table.live_match is not None

    @admin.action(description=_("Abort the matches at the selected tables"))
    def abort(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        self.apply(request, club_actions.abort, [table.match for table in tables if table.match])
