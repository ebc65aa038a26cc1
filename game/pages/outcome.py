"""How a match stands for one reader: places, winner, loser and a headline. No cards."""

from typing import Any

from django.utils.translation import gettext

from game.engine import durak, winner
from game.models import Match, Seat, tell_apart


def outcome_of(match: Match, reader_id: int | None) -> dict[str, Any]:
    """The context of game/outcome.html."""
    seats = tell_apart(match.seats.select_related("player"))
    own = next((seat for seat in seats if reader_id and seat.player_id == reader_id), None)
    places = tuple(seat.place for seat in seats)
    decided = match.status != Match.Status.ABORTED
    first, last = (
        seats[number] if decided and number is not None else None
        for number in (winner(places), durak(places))
    )
    return {
        "match": match,
        "seats": seats,
        "own_seat": own,
        "placed": sorted(seats, key=lambda seat: seat.place or len(seats)),
        "winner": first,
        "durak": last,
        "headline": _headline(match, own, first, last),
    }


def _headline(match: Match, own: Seat | None, first: Seat | None, last: Seat | None) -> str:
    if match.status == Match.Status.ABORTED:
        return gettext("The match was aborted")
    if match.status == Match.Status.VOID:
        return gettext("The match is void")
    if own and own.place:
        if own == first:
            return gettext("You win!")
        if own == last:
            return gettext("You are the %(loser)s") % {"loser": match.rules.loser}
        return {
            1: gettext("You share first place"),
            2: gettext("You finish second"),
            3: gettext("You finish third"),
        }[own.place]
    if match.is_live:
        return ""
    if first:
        return gettext("%(name)s wins") % {"name": first.name}
    return gettext("First place is shared")
