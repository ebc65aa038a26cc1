from typing import Any

from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from club.members.models import Player
from club.standings import leaderboard
from club.standings.career import Career, HeadToHead, career_of
from club.standings.chart import chart_of
from club.standings.figures import ESTABLISHED_AFTER
from club.standings.models import EarlierPlace, Placing, Season, Standing
from game.bots.levels import LEVELS
from game.pages.history import with_seats
from game.review.exercises import solved_by
from game.wording import BOT_NAMES

RECENT_MATCHES = 8
RECENT_NIGHTS = 8
OPPONENTS_SHOWN = 10


def profile(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    if player.erased:
        return render(request, "standings/profile_erased.html")
    career = career_of(player.pk)
    standings = Standing.objects.filter(player=player).order_by("sequence")
    ratings = list(standings.values_list("rating", flat=True))
    standing = standings.last()
    context = {
        "player": player,
        "standing": standing,
        "rank": leaderboard.rank_of(standing) if standing else None,
        "matches_to_go": ESTABLISHED_AFTER - len(ratings),
        "chart": chart_of(ratings) if ratings else None,
        "career": career,
        "by_size": sorted(career.by_size.items()),
        "practice": [
            (BOT_NAMES[level], career.practice[level])
            for level in LEVELS
            if level in career.practice
        ],
        "mistakes_solved": solved_by(player.pk),
        "opponents": _opponents(career, request.user.pk),
        "titles": Season.objects.filter(champions=player),
        "earlier_places": EarlierPlace.of(player),
        **_nights(player, every="nights" in request.GET),
        "matches": with_seats(career.match_ids[-RECENT_MATCHES:]),
    }
    return render(request, "standings/profile.html", context)


def _nights(player: Player, every: bool) -> dict[str, Any]:
    placings = Placing.objects.filter(player=player).select_related("night")
    field = Placing.objects.filter(night=OuterRef("night")).values("night").annotate(n=Count("pk"))
    newest = placings.order_by("-night__opened_at", "-night")
    counted = newest.annotate(players=Subquery(field.values("n")))
    return {
        "placings": counted if every else counted[:RECENT_NIGHTS],
        "tournaments_won": newest.filter(rank=1).exclude(night__name=""),
        "night_totals": placings.aggregate(
            played=Count("pk"),
            won=Count("pk", filter=Q(rank=1)),
            podiums=Count("pk", filter=Q(rank__lte=3)),
        ),
    }


def _opponents(career: Career, viewer_id: int | None) -> list[tuple[Player, HeadToHead]]:
    """Those met most often, and always the one who is looking."""
    records = career.opponents
    shown = sorted(records, key=lambda each: (-records[each].matches, each))[:OPPONENTS_SHOWN]
    if viewer_id is not None and viewer_id in records and viewer_id not in shown:
        shown.append(viewer_id)
    players = Player.objects.in_bulk(shown)
    return [(players[each], records[each]) for each in shown if each in players]
