"""All that the club keeps about one player. It is up here because it draws on every app."""

from collections import defaultdict
from typing import Any

from django.db.models import F

from club.members.devices import devices_of
from club.members.models import Player
from club.nights.models import Adjustment, Attendance
from club.site.models import LoggedAction
from club.standings.models import EarlierPlace, Placing, Standing
from game.engine import Record
from game.matches.progress import deal_of
from game.models import Match, Move, Seat
from game.review import exercises


def own_data(player: Player) -> dict[str, Any]:
    nights = Attendance.objects.filter(player=player).order_by("night")
    actions = LoggedAction.objects.filter(player=player).select_related("player")
    return {
        "name": player.username,
        "role": player.role,
        "membership": player.membership,
        "note": player.note,
        "language": player.language,
        "without_phone": player.without_phone,
        "more_time": player.more_time,
        "large_text": player.large_text,
        "joined_at": player.joined_at,
        "last_signed_in_at": player.last_login,
        "last_let_in_at": player.let_in_at,
        "devices": [
            {"name": each.name, "last_used": each.last_used} for each in devices_of(player)
        ],
        "matches": _matches_of(player),
        "mistakes": list(
            exercises.of_player(player.pk).values("index", "cost", "status", match=F("seat__match"))
        ),
        "nights": list(nights.values("night", "status", "since")),
        "night_places": list(
            Placing.objects.filter(player=player).order_by("night").values("night", "rank")
        ),
        "earlier_titles": list(EarlierPlace.of(player).filter(rank=1).values("year", "title")),
        "earlier_places": list(EarlierPlace.of(player).values("year", "title", "rank", "points")),
        "rulings": list(
            Adjustment.objects.filter(player=player).values("night", "points", "reason")
        ),
        "admin_actions": [{"at": action.at, "what": str(action)} for action in actions],
    }


def _matches_of(player: Player) -> list[dict[str, Any]]:
    # Read first: a match that ends meanwhile is still treated as live.
    matches = list(Match.objects.filter(seats__player=player).order_by("pk"))
    seats, moves = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__seats__player=player).select_related("player"):
        seats[seat.match_id].append(seat)
    played = Move.objects.filter(match__seats__player=player).exclude(text=Move.ABORT)
    for match_id, text in played.values_list("match", "text"):
        moves[match_id].append(text)
    ratings = dict(Standing.objects.filter(player=player).values_list("sequence", "rating"))
    return [
        {
            "number": match.pk,
            "kind": match.kind,
            "status": match.status,
            "started_at": match.started_at,
            "ended_at": match.ended_at,
            "seats": [{"name": seat.name, "place": seat.place} for seat in seats[match.pk]],
            "rating_after": ratings.get(match.sequence or 0),
            "record": _record(match, seats[match.pk], moves[match.pk]),
        }
        for match in matches
    ]


def _record(match: Match, seats: list[Seat], moves: list[str]) -> dict[str, Any] | None:
    if match.is_live or match.deal is None:
        return None
    names = tuple(seat.name for seat in seats)
    return Record(players=names, deal=deal_of(match), moves=tuple(moves)).to_json()
