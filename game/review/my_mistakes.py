"""The pages of a member's own queue of mistakes."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Match, Seat
from game.review import exercises, reviewer
from game.review.models import Exercise
from game.runtime.refusing import showing_refusal

EXERCISES_A_PAGE = 25
ASKED_AT_ONCE = 3


@require_safe
@never_cache
@login_required
def list_page(request: HttpRequest) -> HttpResponse:
    player_id = _own_id(request)
    counts = exercises.counts_of(player_id)
    shown = status if (status := request.GET.get("show", "")) in counts else Exercise.Status.OPEN
    # Only ids are sorted, which keeps the deepest page quick.
    in_order = exercises.of_player(player_id)
    ids = in_order.filter(status=shown).values_list("pk", flat=True)
    page = Paginator(ids, EXERCISES_A_PAGE).get_page(request.GET.get("page"))
    listed = Exercise.objects.select_related("seat__match").in_bulk(list(page))
    context = {
        "counts": counts,
        "tabs": [(each, each.label, counts[each]) for each in Exercise.Status],
        "shown": shown,
        "page": page,
        "exercises": [listed[pk] for pk in page if pk in listed],
        "unreviewed": _unreviewed(player_id).count(),
        "is_reviewing": _is_reviewing(player_id),
    }
    return render(request, "game/mistakes.html", context)


@require_safe
@never_cache
@login_required
def next_position(request: HttpRequest, after: int | None = None) -> HttpResponse:
    """Lead to the open position that follows the one with this id, or else to the list."""
    player_id = _own_id(request)
    last = exercises.of_player(player_id).filter(pk=after).first() if after else None
    if exercise := exercises.next_open(player_id, last):
        return redirect(f"{exercise.get_absolute_url()}?queue")
    if last and last.status == Exercise.Status.OPEN:
        messages.info(request, _("That is the only position left to solve."))
    return redirect("my_mistakes")


@require_POST
@login_required
def review_latest(request: HttpRequest) -> HttpResponse:
    """Ask for a few Reviews, and for no more until they are done: the queue is everybody's."""
    player_id = _own_id(request)
    if not _is_reviewing(player_id):
        with showing_refusal(request):
            for seat in _unreviewed(player_id).order_by("-match_id")[:ASKED_AT_ONCE]:
                reviewer.ask_for(seat.match)
    return redirect("my_mistakes")


def _own_id(request: HttpRequest) -> int:
    assert request.user.pk
    return request.user.pk


def _unreviewed(player_id: int) -> QuerySet[Seat]:
    own = Seat.objects.filter(player=player_id, match__review=None, match__deal__isnull=False)
    # By exclusion: for an equality, SQLite would walk through every finished match of the club.
    return own.exclude(match__status__in=set(Match.Status) - {Match.Status.FINISHED})


def _is_reviewing(player_id: int) -> bool:
    queued = list(reviewer.queue().values_list("pk", flat=True))
    return Seat.objects.filter(player=player_id, match__in=queued).exists()
