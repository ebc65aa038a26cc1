"""Running a night from /organiser/night/. Whatever changes something is logged."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.members.models import Player
from club.nights import attendance, rounds, tables
from club.nights.forms import OpeningForm, SettingsForm
from club.nights.logged import Logged
from club.nights.models import Night, NightTable
from club.nights.overview import Overview
from club.site.action_log import log_action
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.refused import Refused

MOST_LISTED = 60


@steward_required
def run_night(request: HttpRequest) -> HttpResponse:
    steward = player_of(request)
    form = OpeningForm(request.POST or None, instance=Night(), label_suffix="")
    if form.is_valid():
        try:
            _open(steward, form)
        except Refused as refusal:
            messages.warning(request, str(refusal))
        return redirect("run_night")
    night = Night.tonight()
    overview = night and Overview(night, steward.pk)
    if not night or not night.is_open:
        return render(request, "nights/open.html", {"overview": overview, "form": form})
    search = request.GET.get("q", "")[:100].replace("\0", "")
    absent = _not_checked_in(night, search)
    return render(
        request,
        "nights/run.html",
        {
            "overview": overview,
            "settings": SettingsForm(instance=night, label_suffix=""),
            "search": search,
            "absent": absent[:MOST_LISTED],
            "searchable": bool(search) or len(absent) > MOST_LISTED,
            "online": presence.online,
        },
    )


@require_POST
@steward_required
def act(request: HttpRequest, night_id: int, action: str) -> HttpResponseBase:
    night = Night.objects.filter(pk=night_id).first()
    try:
        if not night or not (night.is_open or action == "rounds"):
            raise Refused("night_over", gettext("That night is over."))
        ACTIONS[action](request, night)
    except Refused as refusal:
        messages.warning(request, str(refusal))
    return redirect("run_night")


def _open(steward: Player, form: OpeningForm) -> None:
    night: Night = form.save(commit=False)
    with exclusive():
        rounds.open_night(night)
        log_action(steward, Logged.NIGHT_OPENED)
        if form.cleaned_data["playing_too"]:
            attendance.check_in(night, steward.pk)


def _not_checked_in(night: Night, search: str) -> list[tuple[int, str]]:
    """Those with a page open first: they are the likeliest to be in the room."""
    players = (
        Player.objects.filter(is_active=True)
        .matching(search)
        .exclude(pk__in=attendance.present_at(night).values("player"))
        .by_name()
    )
    online = presence.online
    return sorted(players.values_list("pk", "username"), key=lambda row: row[0] not in online)


def _numbers(request: HttpRequest, field: str) -> list[int]:
    values = request.POST.getlist(field)
    if not all(value.isascii() and value.isdigit() and len(value) < 10 for value in values):
        raise Refused("bad_form", gettext("The form was not understood. Please try again."))
    return [int(value) for value in values]


def _number(request: HttpRequest, field: str) -> int:
    if not (numbers := _numbers(request, field)):
        raise Refused("bad_form", gettext("The form was not understood. Please try again."))
    return numbers[0]


def _table(request: HttpRequest, night: Night) -> NightTable:
    chosen = NightTable.objects.filter(pk=_number(request, "table"), round__night=night, done=False)
    if not (table := chosen.first()):
        raise Refused("table_done", gettext("That table has already finished."))
    return table


def _check_in(request: HttpRequest, night: Night) -> None:
    if not (chosen := _numbers(request, "player")):
        raise Refused("nobody_chosen", gettext("Tick the players that you want to check in."))
    for player in Player.objects.filter(pk__in=chosen):
        with exclusive():
            if attendance.check_in(night, player.pk):
                log_action(player_of(request), Logged.CHECKED_IN, player)


def _check_out(request: HttpRequest, night: Night) -> None:
    with exclusive():
        player = Player.objects.filter(pk=_number(request, "player")).first()
        steward = player_of(request)
        if player and attendance.check_out(night, player.pk, by=steward.pk):
            log_action(steward, Logged.CHECKED_OUT, player)


def _start(request: HttpRequest, night: Night) -> None:
    number = _number(request, "round")
    rounds.start_round(night, number)
    log_action(player_of(request), Logged.ROUND_STARTED, number=number)


def _seat_waiting(request: HttpRequest, night: Night) -> None:
    number = _number(request, "round")
    rounds.seat_waiting(night, number)
    log_action(player_of(request), Logged.WAITING_SEATED, number=number)


def _plan_rounds(request: HttpRequest, night: Night) -> None:
    number = _number(request, "rounds")
    with exclusive():
        if rounds.plan_rounds(night, number):
            log_action(player_of(request), Logged.ROUNDS_PLANNED, number=number)


def _set_automatic(request: HttpRequest, night: Night) -> None:
    automatic = bool(_number(request, "automatic"))
    with exclusive():
        if Night.objects.filter(pk=night.pk, automatic=not automatic).update(automatic=automatic):
            what = Logged.ROUNDS_AUTOMATIC if automatic else Logged.ROUNDS_MANUAL
            log_action(player_of(request), what)
            attendance.announce()


def _change_settings(request: HttpRequest, night: Night) -> None:
    form = SettingsForm(request.POST, instance=night)
    if not form.is_valid():
        raise Refused("bad_form", gettext("The form was not understood. Please try again."))
    with exclusive():
        Night.objects.filter(pk=night.pk).update(**form.cleaned_data)
        log_action(player_of(request), Logged.NIGHT_SETTINGS)
        attendance.announce()
    messages.success(request, gettext("The settings are saved."))


def _deal_now(request: HttpRequest, night: Night) -> None:
    with exclusive():
        table = _table(request, night)
        if tables.move_on(table.pk, wait=False):
            log_action(player_of(request), Logged.TABLE_HURRIED, number=table.number)


def _close_table(request: HttpRequest, night: Night) -> None:
    steward = player_of(request)
    with exclusive():
        table = _table(request, night)
        tables.close_table(table, by=steward.pk)
        log_action(steward, Logged.TABLE_CLOSED, number=table.number)


def _end(request: HttpRequest, night: Night) -> None:
    with exclusive():
        rounds.end_night(night)
        log_action(player_of(request), Logged.NIGHT_ENDED)


ACTIONS: dict[str, Callable[[HttpRequest, Night], None]] = {
    "check-in": _check_in,
    "check-out": _check_out,
    "start": _start,
    "seat-waiting": _seat_waiting,
    "rounds": _plan_rounds,
    "automatic": _set_automatic,
    "settings": _change_settings,
    "deal-now": _deal_now,
    "close-table": _close_table,
    "end": _end,
}
