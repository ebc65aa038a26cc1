from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.members.access import player_of
from club.members.accounts import free_name
from club.members.forms import Form
from club.members.models import Player, PlayerQuerySet, name_order
from club.organiser import player_actions
from club.organiser.admin.base import GuardedAdmin
from club.organiser.forms import AddPlayerForm, PlayerNameForm, RoleForm
from club.organiser.views.players import set_password
from club.site.outcome import reporting

if TYPE_CHECKING:
    ModelForm = forms.ModelForm[Player]
else:
    ModelForm = forms.ModelForm


class PlayerForm(PlayerNameForm, RoleForm, ModelForm):
    """The organiser's forms on one page, as Django's admin wants them."""

    is_active = forms.BooleanField(
        label=_("May play"),
        required=False,
        help_text=_("Clear this to suspend the player. They resign any match and are signed out."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = self.instance.role

    def clean(self) -> None:
        if "username" in self.changed_data and "username" in self.cleaned_data:
            with self.showing_refusal("username"):
                free_name(self.cleaned_data["username"], self.instance)


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"
    STATES: dict[str, tuple[Any, dict[str, bool]]] = {
        "staff": (_("Stewards and admins"), {"is_staff": True}),
        "suspended": (_("Suspended"), {"is_active": False, "erased": False}),
        "erased": (_("Erased"), {"erased": True}),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(state, label) for state, (label, _fields) in self.STATES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        state = self.STATES.get(self.value() or "")
        return queryset.filter(**state[1]) if state else queryset


class PlayerAdmin(GuardedAdmin):
    form = PlayerForm
    fields = ["username", "role", "is_active", "joined_at", "last_login"]
    readonly_fields = ["joined_at", "last_login"]
    list_display = ["name", "role_label", "state", "joined_at"]
    list_filter = [StateFilter]
    allowed_lookups = ("state",)
    search_fields = ["plain_key"]
    ordering = (*name_order(),)
    actions = ["suspend", "restore"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.erased)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return ["username", "joined_at"] if obj and obj.erased else self.fields

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return cast(PlayerQuerySet, queryset).matching(search_term), False

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("<int:player_id>/password/", set_password, name="members_player_password"),
            path("<int:pk>/remove/", guarded(self.remove_view), name="members_player_remove"),
            *super().get_urls(),
        ]

    @admin.display(description=_("name"), ordering=name_order()[0])
    def name(self, player: Player) -> str:
        return player.username

    @admin.display(description=_("Role"))
    def role_label(self, player: Player) -> str:
        return str(player.role.label)

    @admin.display(description=_("state"))
    def state(self, player: Player) -> str:
        if not player.is_active:
            return gettext("Erased") if player.erased else gettext("Suspended")
        return gettext("Unclaimed") if player.unclaimed else gettext("May play")

    @admin.action(description=_("Suspend the selected players"))
    def suspend(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.apply(request, player_actions.suspend, players)

    @admin.action(description=_("Restore the selected players"))
    def restore(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.apply(request, player_actions.restore, players)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with reporting(request):  # A refusal rolls back the whole form.
            return super().change_view(request, *args, **kwargs)
        return redirect(request.get_full_path())

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        actor, wanted = player_of(request), form.cleaned_data
        if "username" in form.changed_data:
            player_actions.rename(actor, obj, wanted["username"])
        if "is_active" in form.changed_data:
            (player_actions.restore if wanted["is_active"] else player_actions.suspend)(actor, obj)
        if "role" in form.changed_data:
            player_actions.set_role(actor, obj, wanted["role"])

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The actions write the club's log. Django's would keep the names of erased players."""

    # Django's own add view would hash the password inside its transaction.
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = AddPlayerForm(request.POST or None)
        return self._ask(
            request,
            form,
            lambda values: player_actions.add(
                player_of(request), values["username"], values["password"]
            ),
            title=gettext("Add a player"),
        )

    def remove_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(Player, pk=pk)
        return self._ask(
            request,
            Form(request.POST if request.method == "POST" else None),
            lambda values: player_actions.remove(player_of(request), player),
            title=gettext("Remove the player"),
            subtitle=player.username,
            explanation=gettext(
                "The name and password are erased for good. Their matches stay, with an "
                "anonymous seat. Earlier backups still hold the name: some on this laptop for ten "
                "years, and other copies until you delete them. If this laptop restores one, the "
                "player is removed again."
            ),
        )

    def _ask(
        self, request: HttpRequest, form: Form, act: Callable[[dict[str, Any]], object], **text: str
    ) -> HttpResponse:
        if form.is_valid():
            with form.showing_refusal():
                act(form.cleaned_data)
                messages.success(request, gettext("Done: %(name)s") % {"name": text["title"]})
                return redirect("admin:members_player_changelist")
        context = {**self.admin_site.each_context(request), "opts": self.opts, "form": form, **text}
        return render(request, "admin/members/player/question.html", context)
