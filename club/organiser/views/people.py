"""The one list of people, and what can be done to many of them at once."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.members.models import Player
from club.organiser import player_actions
from club.organiser.forms import AddPersonForm
from club.organiser.people import people, recent_months
from club.results.membership import SetMembership
from club.results.views.asking import asks_first, submit
from club.roster.views import roster_context
from club.site.navigation import next_path
from club.site.posted import not_understood, posted_numbers
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal

PEOPLE_A_PAGE = 100
_HEADINGS = {
    "name": gettext_lazy("Name"),
    "status": gettext_lazy("Status"),
    "rating": gettext_lazy("Rating"),
    "came": gettext_lazy("Last came"),
    "nights": pgettext_lazy("column: in the running season", "Nights"),
}


@steward_required
def everyone(request: HttpRequest) -> HttpResponse:
    form = AddPersonForm(request.POST or None)
    if form.is_valid():
        with showing_refusal(form, "username"):
            name, membership = form.cleaned_data["username"], form.cleaned_data["membership"]
            added = player_actions.add(player_of(request), name, membership)
            messages.success(request, _("The player is added."))
            return redirect("organiser_player", added.pk)
    months, asked = recent_months(), request.GET
    since = next((month for month in months if str(month) == asked.get("absent")), None)
    sort = asked.get("sort", "name")
    rows = people(asked.get("q", "").replace("\0", ""), asked.get("status", ""), since, sort)
    page = Paginator(rows, PEOPLE_A_PAGE).get_page(asked.get("page"))
    players = Player.objects.in_bulk([row.pk for row in page])
    for row in page:
        row.player = players[row.pk]
    headings = [
        (key, label, f"-{key}" if key == sort else key, key == sort.removeprefix("-"))
        for key, label in _HEADINGS.items()
    ]
    context = {
        "page": page,
        "form": form,
        "headings": headings,
        "months": months,
        "since": since,
        "statuses": Player.Membership.choices,
    }
    return render(request, "organiser/people.html", context | roster_context())


@require_POST
@steward_required
@asks_first
def act_on_ticked(request: HttpRequest) -> HttpResponse:
    action = request.POST.get("do", "")
    with showing_refusal(request):
        if not (ticked := posted_numbers(request, "player")):
            raise Refused("nobody_chosen", _("Tick the people first."))
        if action in Player.Membership.values:
            submit(request, SetMembership(ticked, Player.Membership(action)))
        elif action in ("suspend", "restore"):
            for player in Player.objects.filter(pk__in=ticked).by_name():
                # One at a time, so that one refusal does not undo the rest.
                with showing_refusal(request):
                    getattr(player_actions, action)(player_of(request), player)
        else:
            raise not_understood()
    return redirect(next_path(request) or "organiser_players")
