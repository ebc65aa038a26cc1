"""Who finishes where."""

from collections.abc import Sequence

Places = tuple[int | None, ...]


def open_places(places: Places) -> list[int]:
    """The places that nobody has yet, best first."""
    return [place for place in range(1, len(places) + 1) if place not in places]


def by_fewest_cards(places: Places, card_counts: Sequence[int]) -> Places:
    """Give out all open places. Equal counts share the better place."""
    counts = sorted(card_counts[seat] for seat, place in enumerate(places) if place is None)
    remaining = open_places(places)
    return tuple(
        place or remaining[counts.index(card_counts[seat])] for seat, place in enumerate(places)
    )


def winner(places: Sequence[int | None]) -> int | None:
    """The seat that alone holds the first place."""
    return _sole_holder(places, 1)


def durak(places: Sequence[int | None]) -> int | None:
    """The seat that alone holds the last place, whatever its game calls the loser."""
    return _sole_holder(places, len(places))


def _sole_holder(places: Sequence[int | None], place: int) -> int | None:
    return places.index(place) if places.count(place) == 1 else None
