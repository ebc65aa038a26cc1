"""A club night as the database has it, and what must never be true of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from benchmarks.soak.club import Club

# Each list is one query, so each is true of one moment.
_NIGHT = """
    from club.nights.models import Chair, Disagreement, Night, NightMatch
    night = Night.objects.get(pk=night_id)
    deals = NightMatch.objects.filter(table__round__night=night)
    moves = Move.objects.filter(match__in=deals.values("match")).exclude(text=Move.ABORT)
    result = {
        "is_open": night.is_open,
        "rounds_due": night.rounds_planned + bool(night.final_size),
        "moves": moves.count(),
        "present": [each.player_id for each in night.attendances.filter(status="present")],
        "disagreements": [each.pk for each in Disagreement.objects.filter(deal__in=deals)],
        "rounds": [(r.number, bool(r.ended_at), r.played, r.is_final) for r in night.rounds.all()],
        "chairs": list(Chair.objects.filter(table__round__night=night).values_list(
            "player", "table", "table__done", "table__real_cards", "table__deals_planned")),
        "seats": list(deals.values_list("match__seats__player", "table", "table__round__number",
            "match", "match__status", "match__seats__place", "entered_by")),
    }
"""


# The places that were sent for a table's deal, by the table's id and the deal's number.
Entries = dict[tuple[int, int], list[dict[int, int]]]


class Round(NamedTuple):
    number: int
    ended: bool
    played: bool
    is_final: bool


class Chair(NamedTuple):
    player: int
    table: int
    done: bool
    real_cards: bool
    deals_planned: int


class Seat(NamedTuple):
    player: int
    table: int
    round: int
    match: int
    status: str
    place: int | None
    entered_by: int | None = None


@dataclass(frozen=True)
class NightRecord:
    id: int
    is_open: bool
    rounds_due: int  # With the final.
    moves: int
    present: list[int]
    disagreements: list[int]
    rounds: list[Round]
    chairs: list[Chair]
    seats: list[Seat]

    @property
    def progress(self) -> tuple[int, int, int]:
        """How far the night has got.

        Seating and aborting are left out, since a night could do them for ever.
        """
        finished = sum(seat.status == "finished" for seat in self.seats)
        return self.moves, finished, self.rounds_played

    @property
    def rounds_played(self) -> int:
        return sum(each.played for each in self.rounds)

    @property
    def open_tables(self) -> dict[int, list[Chair]]:
        tables = defaultdict(list)
        for chair in self.chairs:
            if not chair.done:
                tables[chair.table].append(chair)
        return tables

    def results_at(self, table: int) -> list[list[Seat]]:
        """The seats of each of its finished deals."""
        deals = defaultdict(list)
        for seat in self.seats:
            if seat.table == table and seat.status == "finished":
                deals[seat.match].append(seat)
        return list(deals.values())

    def seated_twice(self) -> Iterator[str]:
        """A table that finished no deal sets its players free, so they may get another."""
        sits, plays = defaultdict(set), defaultdict(set)
        for chair in self.chairs:
            if not chair.done:
                sits[chair.player].add(chair.table)
        for seat in self.seats:
            if seat.status in ("live", "finished"):
                plays[seat.player, seat.round].add(seat.table)
        for player, tables in sits.items():
            if len(tables) > 1:
                yield f"Night {self.id}: player {player} sits at the tables {sorted(tables)}."
        for (player, number), tables in plays.items():
            if len(tables) > 1:
                yield (
                    f"Night {self.id}: in round {number}, player {player} "
                    f"played at the tables {sorted(tables)}."
                )

    def deals_nobody_entered(self, entered: Entries) -> Iterator[str]:
        """A deal that was stored twice shows as the next one, with places not sent for that."""
        for table in {seat.table for seat in self.seats}:
            for number, seats in enumerate(self.results_at(table), 1):
                places = {seat.player: seat.place for seat in seats}
                if seats[0].entered_by and places not in entered.get((table, number), []):
                    yield (
                        f"Night {self.id}: nobody entered {places} "
                        f"as deal {number} of table {table}."
                    )

    def wrong_length(self) -> Iterator[str]:
        """Playing on past the plan, or ending short of it or with a table still open."""
        for table, planned in {(chair.table, chair.deals_planned) for chair in self.chairs}:
            if (played := len(self.results_at(table))) > planned:
                yield f"Night {self.id}: table {table} played {played} deals of {planned}."
        if len(self.rounds) > self.rounds_due:
            yield f"Night {self.id} began {len(self.rounds)} rounds of {self.rounds_due}."
        if self.is_open:
            return
        if self.rounds_played < self.rounds_due:
            yield f"Night {self.id} ended after {self.rounds_played} rounds of {self.rounds_due}."
        if self.open_tables or any(seat.status == "live" for seat in self.seats):
            yield f"Night {self.id} ended, but a table of it has not."


async def read_night(club: Club, night_id: int) -> NightRecord:
    read = await club.query(_NIGHT, night_id=night_id)
    for name, kind in (("rounds", Round), ("chairs", Chair), ("seats", Seat)):
        read[name] = [kind(*row) for row in read[name]]
    return NightRecord(night_id, **read)
