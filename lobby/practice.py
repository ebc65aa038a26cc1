"""A match against computer players. It needs no Table."""

from game.engine import GAMES
from game.matches.lifecycle import Occupant, current_match, start_match
from game.models import Clock, Match, Seat
from game.runtime.locking import exclusive
from lobby.dealing import drawn, held_by_matches
from lobby.models import Chair
from lobby.seating import require_free, vacate


def start_practice(player_id: int, level: str, seats: int, game: str) -> Match:
    """Deal a practice match in place of the last. Whoever waits at a table keeps that chair."""
    with exclusive():
        require_free(player_id)
        last = current_match(player_id)
        is_unseen = last and last.seats.filter(opened=False).exists()
        asked = {"level": level, "seats": seats, "game": game}
        if last and is_unseen and last_choice(player_id) == asked:
            return last  # It is as good as a new one.
        if declined := Chair.objects.filter(player_id=player_id, ready=False).first():
            vacate(declined)
        occupants: list[Occupant] = [player_id, *[level] * (seats - 1)]
        return start_match(drawn(occupants), clock_seconds=Clock.NONE, rules=GAMES[game])


def last_choice(player_id: int | None) -> dict[str, str | int]:
    """The level, size and game of the player's last match with a computer player in it."""
    own = Seat.objects.filter(player_id=player_id or 0, match__kind=Match.Kind.PRACTICE)
    last = own.order_by("-match").values("match")[:1]
    bots = Seat.objects.filter(match=last).exclude(bot="")
    found = bots.values_list("bot", "match__size", "match__rules_key").first()
    return dict(zip(("level", "seats", "game"), found or (), strict=False))


def unfinished_practice(player_id: int) -> Match | None:
    """The player's live match against the computer alone, which a new match would end."""
    match = current_match(player_id)
    return match if match and not held_by_matches([player_id]) else None
