"""Where an admin picks the address that the join code holds."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.members.access import admin_required, player_of
from club.site.action_log import log_action
from club.site.addresses import join_url, offered_adapters, pick_address, why_unreachable
from club.site.networks import Kind
from club.site.serving import Serving
from game import news


@admin_required
def address(request: HttpRequest) -> HttpResponse:
    serving = Serving.load()
    adapters = offered_adapters(serving)
    offered = {adapter.address for adapter in adapters}
    if request.method != "POST":
        context = {
            "adapters": adapters,
            "problem": why_unreachable(serving),
            "picked": serving.picked,
            "picked_is_offered": serving.picked in offered,
            "virtual": Kind.VIRTUAL,
        }
        return render(request, "server/address.html", context)
    choice = request.POST.get("address", "")
    if choice not in {"", serving.picked, *offered}:
        messages.error(request, _("The laptop no longer has that address. Choose another."))
    elif choice != serving.picked:
        _pick(request, choice)
    return redirect("address")


def _pick(request: HttpRequest, choice: str) -> None:
    try:
        pick_address(choice)
    except OSError:
        messages.error(request, _("That could not be saved. Check that the disk has room."))
        return
    message = gettext_noop("Set the club's address to %(address)s.")
    log_action(player_of(request), message, address=join_url())
    news.changed("address")
    messages.success(request, _("The join code has changed. Print the poster again."))
