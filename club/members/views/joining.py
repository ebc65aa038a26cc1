from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from club.members import accounts, claims, codes, sessions, throttle
from club.members.forms import CodeForm, JoinForm
from club.members.models import Claim, Player
from club.members.names import typed_key
from club.members.passwords import new_password
from club.site.models import Club
from club.site.navigation import next_path
from game.runtime.locking import exclusive
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal
from game.runtime.routes import hashes_passwords


@hashes_passwords
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    club = Club.load()
    form = JoinForm(request.POST or None, initial={"username": request.GET.get("name")})
    if not club.club_code:
        del form.fields["club_code"]
    suggestions: list[Player] = []
    if form.is_valid():
        # `chosen` answers the suggestions: one of them, or the visitor's own spelling.
        chosen = request.POST.get("chosen", "").replace("\0", "")[:200]
        name = chosen or form.cleaned_data["username"]
        holder = Player.objects.named(name)
        with showing_refusal(form):
            throttle.require_below(throttle.JOINS, "join", throttle.address_of(request))
            if holder and holder.unclaimed:
                return _ask_for(request, holder, form.cleaned_data["password"])
            accounts.free_name(name)
            suggestions = [] if chosen else claims.unclaimed_names_like(name)
            if not suggestions:
                _require_welcome(request, club, form.cleaned_data.get("club_code", ""))
                return _join_as(request, name, form.cleaned_data["password"])
    context = {
        "form": form,
        "next": next_path(request),
        "suggestions": suggestions,
        "taken": form.has_error("__all__", "name_taken"),
    }
    return render(request, "members/join.html", context, status=form.status)


@never_cache
def claim(request: HttpRequest) -> HttpResponse:
    """Wait for the organiser's tap, or take the code from the sheet."""
    asked = _own_claim(request)
    if asked is None and request.user.is_authenticated:
        return redirect(request.session.get("claim_next") or "/")
    form = CodeForm(request.POST or None)
    if asked and not asked.approved and form.is_valid():
        with showing_refusal(form, "code"):
            holder = codes.holder_of(form.cleaned_data["code"], throttle.address_of(request))
            if holder != asked.player:
                raise Refused("wrong_code", _("That code belongs to another name."))
            claims.grant(asked)
            asked.refresh_from_db()
    if asked and asked.approved:
        response = sessions.sign_in(request, asked.player, request.session["claim_next"])
        claims.drop(asked.pk)
        return response
    context = {"claim": asked, "form": form, "next": request.session.get("claim_next", "")}
    return render(request, "members/claim.html", context, status=form.status)


def _own_claim(request: HttpRequest) -> Claim | None:
    # The id alone will not do: after a restore, those of old requests are given out again.
    own = {"pk": request.session.get("claim"), "at": request.session.get("claim_at")}
    return Claim.objects.current().filter(**own).first()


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
    password = new_password(text, name, strong=False)
    with exclusive():
        player = accounts.create(name, password)
        throttle.count("join", throttle.address_of(request))
    return sessions.sign_in(request, player)


def _ask_for(request: HttpRequest, player: Player, text: str) -> HttpResponse:
    password = new_password(text, player.username, strong=player.is_staff)
    with exclusive():
        if earlier := _own_claim(request):
            claims.drop(earlier.pk)
        asked = claims.ask_for(player, password)
        throttle.count("join", throttle.address_of(request))
    request.session.update(
        {
            "claim": asked.pk,
            "claim_at": asked.at.isoformat(),
            "claim_next": next_path(request),
        }
    )
    return redirect("claim")
