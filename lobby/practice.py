"""A match against computer players. It needs no Table."""

from game.matches.lifecycle import Occupant, current_match, start_match
from game.models import Clock, Match, Seat
from game.runtime.locking import exclusive
from lobby.dealing import drawn, held_by_matches
from lobby.models import Chair
from lobby.seating import require_free, vacate


def start_practice(player_id: int, level: str, seats: int) -> Match:
    """Deal a practice match in place of the last. Whoever waits at a table keeps that chair."""
    with exclusive():
        require_free(player_id)
        last = current_match(player_id)
        is_unseen = last and last.seats.filter(opened=False).exists()
        if last and is_unseen and last_choice(player_id) == {"level": level, "seats": seats}:
            return last  # It is as good as a new one.
        if declined := Chair.objects.filter(player_id=player_id, ready=False).first():
            vacate(declined)
        occupants: list[Occupant] = [player_id, *[level] * (seats - 1)]
        return start_match(drawn(occupants), clock_seconds=Clock.NONE)


def last_choice(player_id: int | None) -> dict[str, str | int]:
    """The level and size of the player's last match with a computer player in it."""
    own = Seat.objects.filter(player_id=player_id or 0, match__kind=Match.Kind.PRACTICE)
    last = own.order_by("-match").values("match")[:1]
    bot = Seat.objects.filter(match=last).exclude(bot="").values_list("bot", "match__size").first()
    return {"level": bot[0], "seats": bot[1]} if bot else {}


def unfinished_practice(player_id: int) -> Match | None:
    """The player's live match against the computer alone, which a new match would end."""
    match = current_match(player_id)
    return match if match and not held_by_matches([player_id]) else None
