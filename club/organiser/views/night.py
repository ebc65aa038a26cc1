"""Running a night from /organiser/night/. Whatever changes something is logged."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from club.members.access import player_of, steward_required
from club.members.models import Player
from club.nights import attendance, rearranging, rounds, tables
from club.nights.logged import Logged
from club.nights.models import Night, NightTable
from club.nights.overview import Overview
from club.nights.situation import Situation
from club.organiser.night_forms import OpeningForm, SettingsForm
from club.results.fields import SeasonField
from club.results.nights import (
    CloseTable,
    DescribeNight,
    DiscardNight,
    EndNight,
    OpenNight,
    PlanRounds,
)
from club.results.views.asking import asks_first, submit
from club.site.action_log import log_action
from club.site.navigation import next_path
from club.site.posted import not_understood, posted_number, posted_numbers
from club.standings.models import Season
from game.runtime.locking import exclusive
from game.runtime.presence import presence
from game.runtime.refused import Refused
from game.runtime.refusing import showing_refusal


@steward_required
@asks_first
def run_night(request: HttpRequest) -> HttpResponse:
    steward = player_of(request)
    form = OpeningForm(
        Night(season=Season.running(), real_cards="real_cards" in request.GET), request.POST or None
    )
    if form.is_valid():
        with showing_refusal(request):
            _open(request, form)
        return redirect("run_night")
    night = Night.tonight()
    overview = night and Overview(night, steward.pk)
    if not night or not night.is_open:
        return render(request, "organiser/open_night.html", {"overview": overview, "form": form})
    # The page is fetched again after every deal, so the long list is there only when it is used.
    lists_everyone = "everyone" in request.GET or not night.rounds.exists()
    phoneless = Player.objects.without_phones().values_list("pk", flat=True)
    return render(
        request,
        "organiser/run_night.html",
        {
            "overview": overview,
            "settings": SettingsForm(night),
            "absent": _not_checked_in(night) if lists_everyone else None,
            "online": presence.online,
            "without_phones": set() if night.real_cards else set(phoneless),
        },
    )


@require_POST
@steward_required
@asks_first
def act(request: HttpRequest, night_id: int, action: str) -> HttpResponseBase:
    night = Night.objects.filter(pk=night_id).first()
    with showing_refusal(request):
        if not night or not (night.is_open or action in AFTER_THE_END):
            raise Refused("night_over", gettext("That night is over."))
        ACTIONS[action](request, night)
    if action == "check-out" and night and Overview(night).leavers:
        return redirect("run_night")  # The question about their deals is at the top.
    return redirect(next_path(request) or "run_night")


@require_POST
@steward_required
def mark_phone(request: HttpRequest, player_id: int) -> HttpResponse:
    steward = player_of(request)
    with showing_refusal(request), exclusive():
        player = get_object_or_404(Player, pk=player_id, erased=False)
        without = bool(posted_number(request, "without_phone"))
        if rearranging.mark_without_phone(player, without, by=steward.pk):
            log_action(steward, Logged.WITHOUT_PHONE if without else Logged.WITH_PHONE, player)
    return redirect(next_path(request) or "run_night")


def _open(request: HttpRequest, form: OpeningForm) -> None:
    night: Night = form.save(commit=False)
    with exclusive():
        night.season = SeasonField.chosen(form, Season.running())
        submit(request, OpenNight(night))
        if form.cleaned_data["playing_too"]:
            attendance.check_in(night, player_of(request).pk)


def _not_checked_in(night: Night) -> list[tuple[int, str]]:
    """The members, and first those with a page open: they are the likeliest to be in the room."""
    players = (
        Player.objects.current()
        .exclude(membership=Player.Membership.GUEST)
        .exclude(pk__in=attendance.present_at(night).values("player"))
        .by_name()
    )
    online = presence.online
    return sorted(players.values_list("pk", "username"), key=lambda row: row[0] not in online)


def _table(request: HttpRequest, night: Night) -> NightTable:
    chosen = NightTable.objects.filter(
        pk=posted_number(request, "table"), round__night=night, done=False
    )
    if not (table := chosen.first()):
        raise Refused("table_done", gettext("That table has already finished."))
    return table


def _player(request: HttpRequest) -> Player:
    if not (player := Player.objects.filter(pk=posted_number(request, "player")).first()):
        raise not_understood()
    return player


def _check_in(request: HttpRequest, night: Night) -> None:
    if not (chosen := posted_numbers(request, "player")):
        raise Refused("nobody_chosen", gettext("Tick the players that you want to check in."))
    for player in Player.objects.filter(pk__in=chosen):
        with exclusive():
            if attendance.check_in(night, player.pk):
                log_action(player_of(request), Logged.CHECKED_IN, player)


def _check_out(request: HttpRequest, night: Night) -> None:
    with exclusive():
        player = Player.objects.filter(pk=posted_number(request, "player")).first()
        steward = player_of(request)
        if player and attendance.check_out(night, player.pk, by=steward.pk):
            log_action(steward, Logged.CHECKED_OUT, player)


def _start(request: HttpRequest, night: Night) -> None:
    number = posted_number(request, "round")
    rounds.start_round(night, number)
    what = Logged.FINAL_STARTED if number > night.rounds_planned else Logged.ROUND_STARTED
    log_action(player_of(request), what, number=number)


def _seat_waiting(request: HttpRequest, night: Night) -> None:
    number = posted_number(request, "round")
    rounds.seat_waiting(night, number)
    log_action(player_of(request), Logged.WAITING_SEATED, number=number)


def _plan_rounds(request: HttpRequest, night: Night) -> None:
    submit(request, PlanRounds(night.pk, posted_number(request, "rounds")))


def _set_automatic(request: HttpRequest, night: Night) -> None:
    automatic = bool(posted_number(request, "automatic"))
    with exclusive():
        if Night.objects.filter(pk=night.pk, automatic=not automatic).update(automatic=automatic):
            what = Logged.ROUNDS_AUTOMATIC if automatic else Logged.ROUNDS_MANUAL
            log_action(player_of(request), what)
            attendance.announce()
    by_itself = gettext("After the first, each starts by itself.")
    said = by_itself if automatic else gettext("Each waits for your tap.")
    messages.success(request, f"{gettext('Rounds')}: {said}")


def _change_settings(request: HttpRequest, night: Night) -> None:
    form = SettingsForm(night, request.POST)
    if not form.is_valid():
        raise not_understood()
    with exclusive():
        night.refresh_from_db()
        values = {name: form.cleaned_data[name] for name in form.Meta.fields}
        if values["final_size"] != night.final_size and Situation(night).final_has_begun:
            raise Refused(
                "final_begun", gettext("The final has begun, so its size stays as it is.")
            )
        Night.objects.filter(pk=night.pk).update(**values)
        season = SeasonField.chosen(form, night.season)
        submit(request, DescribeNight(night.pk, values["name"], season))
        log_action(player_of(request), Logged.NIGHT_SETTINGS)
        attendance.announce()
    messages.success(request, gettext("The settings are saved."))


def _deal_now(request: HttpRequest, night: Night) -> None:
    with exclusive():
        table = _table(request, night)
        if tables.move_on(table.pk, wait=False):
            log_action(player_of(request), Logged.TABLE_HURRIED, number=table.number)


def _close_table(request: HttpRequest, night: Night) -> None:
    submit(request, CloseTable(posted_number(request, "table")))


def _note_deals_played(request: HttpRequest, night: Night) -> None:
    with exclusive():
        table, player = _table(request, night), _player(request)
        rearranging.note_deals_played(table, player, posted_number(request, "deals"))
        log_action(player_of(request), Logged.DEALS_PLAYED, player, number=table.number)


def _switch_cards(request: HttpRequest, night: Night) -> None:
    steward, real_cards = player_of(request), bool(posted_number(request, "real_cards"))
    with exclusive():
        if "table" in request.POST:
            table = _table(request, night)
            if rearranging.switch_table(table, real_cards, by=steward.pk):
                what = Logged.TABLE_TO_CARDS if real_cards else Logged.TABLE_TO_PHONES
                log_action(steward, what, number=table.number)
        elif rearranging.switch_night(night, real_cards, by=steward.pk):
            log_action(steward, Logged.NIGHT_TO_CARDS if real_cards else Logged.NIGHT_TO_PHONES)


def _swap(request: HttpRequest, night: Night) -> None:
    steward, chosen = player_of(request), posted_numbers(request, "player")
    if len(chosen) != 2:
        raise Refused("not_two", gettext("Choose two different players."))
    with exclusive():
        rearranging.swap(night, chosen[0], chosen[1], by=steward.pk)
        log_action(steward, Logged.SWAPPED, Player.objects.get(pk=chosen[0]))
    messages.success(request, gettext("The players are swapped."))


def _give_free_chair(request: HttpRequest, night: Night) -> None:
    steward = player_of(request)
    with exclusive():
        table, player = _table(request, night), _player(request)
        rearranging.give_free_chair(table, player, by=steward.pk)
        log_action(steward, Logged.CHAIR_GIVEN, player, number=table.number)


def _end(request: HttpRequest, night: Night) -> None:
    submit(request, EndNight(night.pk, slips_to_come="unplayed" not in request.POST))


def _discard(request: HttpRequest, night: Night) -> None:
    submit(request, DiscardNight(night.pk))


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
    "cards": _switch_cards,
    "swap": _swap,
    "free-chair": _give_free_chair,
    "deals-played": _note_deals_played,
    "discard": _discard,
    "end": _end,
}
AFTER_THE_END = ("rounds", "close-table", "discard")
