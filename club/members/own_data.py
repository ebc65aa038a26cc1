"""All that the club keeps about one player, for them to download."""

from typing import Any

from club.members.models import Player


def own_data(player: Player) -> dict[str, Any]:
    seats = player.seats.select_related("match").order_by("match_id")
    return {
        "name": player.username,
        "matches": [{"id": seat.match_id, "place": seat.place} for seat in seats],
    }
