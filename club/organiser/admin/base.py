from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.members.access import admin_required, player_of
from club.members.models import Player
from club.members.views.signing_in import sign_in
from club.site.navigation import leading_to, next_path
from game.runtime.refusing import showing_refusal

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ClubAdminSite(admin.AdminSite):
    """Signing in and passwords are the site's own, with its throttle and its rules."""

    index_title = gettext_lazy("Admin details")
    index_template = "admin/club_index.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, Player) and request.user.may_act_as(Player.Role.ADMIN)

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        target = next_path(request) or reverse("admin:index")
        if request.method == "POST":
            return sign_in(request)
        if not request.user.is_authenticated:
            return redirect(leading_to(reverse("login"), target))
        return admin_required(lambda request: redirect(target))(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("change_password")


class GuardedAdmin(ModelAdmin):
    """Read-only unless a subclass says otherwise, and never able to delete."""

    allowed_lookups: ClassVar[tuple[str, ...]] = ()
    list_per_page = 40
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the address filter on any column, which would spell out a deal or a hash.
        return lookup in self.allowed_lookups

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        return redirect("organiser_log")

    def apply(
        self, request: HttpRequest, action: Callable[[Player, Any], None], rows: Iterable[Any]
    ) -> None:
        """One transaction a row, so that one refusal does not undo the rest."""
        for row in rows:
            with showing_refusal(request):
                action(player_of(request), row)
                messages.success(request, _("Done: %(name)s") % {"name": row})
