"""The box on the night's page that finds a name or adds a guest, and checks them in."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.members.access import is_steward, player_of, steward_required
from club.members.models import Player
from club.nights import attendance, rounds
from club.nights.logged import Logged
from club.nights.models import Night
from club.organiser import player_actions
from club.roster.pasted import Answer, Person, read_list, read_name
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.refusing import showing_refusal
from game.runtime.routes import takes_uploads

IF_NEW = Answer.GUEST, Answer.MEMBER


@takes_uploads(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, is_steward)
@require_POST
@steward_required
def walk_in(request: HttpRequest, night_id: int) -> HttpResponse:
    """One name that is in no doubt takes one step. A list, or a doubt, is shown first."""
    fields, back = request.POST.dict(), reverse("run_night", query={"next-name": 1})
    with showing_refusal(request):
        rounds.require_open(night := Night(pk=night_id))
        if text := str(fields.get("list", "")):
            pasted = read_list(text, fields, IF_NEW)
        else:
            pasted = read_name(str(fields.get("name", "")), fields, IF_NEW)
        if pasted.is_answered and (not text or "save" in fields):
            with showing_refusal(request):  # The list and its answers stay on the page.
                _check_in(request, night, pasted.included)
                return redirect(back)
        context = {"night": night, "list": pasted, "if_new": IF_NEW, "fields": fields}
        return render(request, "organiser/walk_ins.html", context)
    return redirect(back)


def _check_in(request: HttpRequest, night: Night, people: list[Person]) -> None:
    steward, came, refused = player_of(request), [], []
    for player in [person.player() for person in people]:
        with exclusive():  # One at a time, because moves wait meanwhile.
            if is_new := player.pk is None and not Player.objects.named(player.username):
                player_actions.add(steward, player.username, player.membership)
            player = Player.objects.named(player.username) or player
            if attendance.check_in(night, player.pk):
                log_action(steward, Logged.CHECKED_IN, player)
                came.append((player, is_new))
            elif not attendance.present_ids(night, among=[player.pk]):
                refused.append(player.username)
    guests = ", ".join(player.username for player, is_new in came if is_new and player.is_guest)
    others = ", ".join(str(player) for player, is_new in came if not (is_new and player.is_guest))
    for level, names, said in (
        (messages.SUCCESS, others, _("Checked in: %(names)s")),
        (messages.SUCCESS, guests, _("Checked in as new guests: %(names)s")),
        (messages.WARNING, ", ".join(refused), _("Suspended or disqualified: %(names)s")),
    ):
        if names:
            messages.add_message(request, level, said % {"names": Truncator(names).chars(300)})
    if not (came or refused):
        messages.info(request, _("Nobody was left to check in."))
