from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members import accounts, sessions, throttle
from club.members.forms import JoinForm
from club.members.likeness import namesakes
from club.members.models import Player
from club.members.names import typed_key
from club.members.passwords import new_password
from club.site.models import Club
from club.site.navigation import next_path
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords

_MOST_SUGGESTED = 5


@hashes_passwords
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    """Join under a new name. One that is nearly a member's needs `new`, the answer "not me"."""
    club = Club.load()
    form = JoinForm(request.POST or None, initial={"username": request.GET.get("name")})
    if not club.club_code:
        del form.fields["club_code"]
    suggested: list[Player] = []
    if form.is_valid():
        name, password = form.cleaned_data["username"], form.cleaned_data["password"]
        holder = Player.objects.named(name)
        if holder == request.user and not password:
            return redirect(next_path(request) or "/")  # The form is from before they joined.
        with showing_refusal(form):
            throttle.require_below(throttle.JOINS, "join", throttle.address_of(request))
            if holder or not request.POST.get("new"):
                suggested = [each.player for each in namesakes([name])[name][:_MOST_SUGGESTED]]
            accounts.free_name(name)
            if not suggested:
                _require_welcome(request, club, form.cleaned_data.get("club_code", ""))
                return _join_as(request, name, password)
    context = {"form": form, "next": next_path(request), "suggested": suggested}
    return render(request, "members/join.html", context, status=form.status)


def _require_welcome(request: HttpRequest, club: Club, club_code: str) -> None:
    if not club.joining_open:
        raise Refused("joining_closed", _("The club is not taking new members. Ask the organiser."))
    if club.club_code:
        address = throttle.address_of(request)
        throttle.require_below(throttle.WRONG_CLUB_CODES, "club_code", address)
        if not club_code:
            raise Refused("no_club_code", _("Enter the club code. The organiser knows it."))
        if not constant_time_compare(typed_key(club_code), typed_key(club.club_code)):
            throttle.count("club_code", address)
            raise Refused("wrong_club_code", _("That is not the club code. Ask the organiser."))


def _join_as(request: HttpRequest, name: str, text: str) -> HttpResponse:
    password = new_password(text, name, strong=False) if text else None
    with exclusive():
        player = accounts.create(name, password)
        accounts.claim(player)
        throttle.count("join", throttle.address_of(request))
    return sessions.sign_in(request, player)
