"""A club's results, worked out from the rules in docs/ and with none of the product's code."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from openskill.models import BradleyTerryFull

RATING = BradleyTerryFull(beta=25, tau=0.6, gamma=lambda *_: 1.0)


@dataclass(eq=False)
class Result:
    id: int
    places: dict
    moment: tuple
    season: object = None
    rated: bool = True
    void: bool = False
    disputes: dict = field(default_factory=dict)  # Each objector's places.

    def points(self, player):
        own, others = self.places[player], [p for who, p in self.places.items() if who != player]
        beaten = sum(1 if own < other else Fraction(own == other, 2) for other in others)
        return 12 * Fraction(beaten) / len(others)

    def won(self, player):
        return all(self.places[player] < p for who, p in self.places.items() if who != player)

    def lost(self, player):
        return all(self.places[player] > p for who, p in self.places.items() if who != player)


@dataclass(eq=False)
class Table:
    id: int
    round: int
    chairs: list
    planned: int
    is_final: bool
    deals: list = field(default_factory=list)
    starters: list = field(default_factory=list)
    leaves_after: dict = field(default_factory=dict)
    done: bool = False
    closed: bool = False
    cut: bool = False
    slip_missing: bool = False
    gone: set = field(default_factory=set)

    @property
    def finished(self):
        return [deal for deal in self.deals if not deal.void]

    @property
    def staying(self):
        return [each for each in self.chairs if self.leaves_after.get(each, 9) > len(self.deals)]

    @property
    def has_deals_left(self):
        may_start = set(self.staying) - set(self.starters)
        return len(self.deals) < self.planned and len(self.staying) > 1 and bool(may_start)

    def finish(self):
        self.done = True
        self.gone = (
            set(self.chairs) - set(self.staying) if len(self.deals) < self.planned else set()
        )

    def forfeits(self, player):
        if len(self.finished) != 1 or self.planned - (len(self.deals) - 1) < 2:
            return False
        [deal] = self.finished
        alone_gone = self.gone & set(deal.places) == {player}
        return len(deal.places) == 2 and alone_gone and deal.won(player)

    def score(self, player):
        own = [deal for deal in self.finished if player in deal.places]
        if not own:
            alone = self.done and set(self.chairs) - self.gone == {player}
            return Fraction(6) if alone and not self.finished else None
        due = self.planned - (len(self.deals) - len(self.finished))
        if self.done and own[-1] is self.finished[-1]:
            due = len(self.finished) + self.forfeits(player)
        return sum(deal.points(player) for deal in own) / due


@dataclass(eq=False)
class Night:
    id: int
    day: int
    season: object
    rounds: int
    final_size: int
    rated: bool
    present: set = field(default_factory=set)
    in_time: set = field(default_factory=set)  # Checked in since before the latest round.
    tables: list = field(default_factory=list)
    replaced: set = field(default_factory=set)  # The tables that have a replaced deal.
    ended: tuple | None = None
    rulings: list = field(default_factory=list)  # A player, and points or None.

    @property
    def deals(self):
        return [deal for table in self.tables for deal in table.deals]

    @property
    def unsettled(self):
        if not self.ended:
            return "playing"
        if any(table.slip_missing for table in self.tables):
            return "slip_missing"
        return "dispute" if any(deal.disputes for deal in self.deals) else None

    def qualifying(self):
        """For each player: their merit, their points, and the rounds that a league divides by."""
        tables = [table for table in self.tables if not table.is_final]
        lost = {table.round for table in tables if table.cut and not table.deals}
        counted = {table.round for table in tables if table.finished} - lost
        points, deals, excused = {}, {}, {}
        for number in counted:
            seated = [table for table in tables if table.round == number]
            for player in {each for table in seated for each in _everyone(table)}:
                own = [table for table in reversed(seated) if player in _everyone(table)]
                table = max(own, key=lambda t: sum(player in deal.places for deal in t.finished))
                if (score := table.score(player)) is not None:
                    points[player] = points.get(player, 0) + score
                    played = [deal for deal in table.finished if player in deal.places]
                    deals[player] = deals.get(player, []) + played
                elif not table.finished and player not in table.gone:
                    excused[player] = excused.get(player, 0) + 1
        points = {each: points[each] for each in points if deals[each] or not self.ended}
        found = {}
        for player, own in points.items():
            met = {each for deal in deals[player] for each in deal.places} & set(points) - {player}
            strength = sum(points[each] for each in met) / len(met) if met else 0
            wins, duraks = (
                sum(f(d, player) for d in deals[player]) for f in (Result.won, Result.lost)
            )
            rounds = len(counted) - excused.get(player, 0)
            own += sum(given or 0 for who, given in self.rulings if who == player)
            found[player] = (own, wins, -duraks, strength), own, rounds, bool(deals[player])
        return {player: row for player, row in found.items() if (player, None) not in self.rulings}

    def standings(self):
        """Each player's rank and points."""
        qualified = self.qualifying()
        before = ranks({player: row[0] for player, row in qualified.items()})
        final = {}
        for table in (each for each in self.tables if each.is_final):
            for deal in table.finished:
                for player in deal.places:
                    final[player] = final.get(player, 0) + deal.points(player)
                if any(map(table.forfeits, deal.places)):
                    final = dict.fromkeys(deal.places, 12)
        final = {p: points for p, points in final.items() if (p, None) not in self.rulings}
        merits = {player: (0, *row[0]) for player, row in qualified.items()}
        merits |= {p: (1, final[p], -before.get(p, len(before) + 1)) for p in final}
        rank = ranks(merits)
        return {p: (rank[p], qualified[p][1] if p in qualified else 0) for p in merits}


@dataclass(eq=False)
class PastedNight(Night):
    totals: dict = field(default_factory=dict)

    def qualifying(self):
        return {p: ((points,), points, self.rounds, True) for p, points in self.totals.items()}


@dataclass(eq=False)
class Season:
    id: int
    first_day: int
    best_nights: int | None
    last_day: int | None = None
    guests_at_end: set = field(default_factory=set)


@dataclass
class Club:
    nights: list = field(default_factory=list)
    seasons: list = field(default_factory=list)
    casual: list = field(default_factory=list)
    order: list = field(default_factory=list)  # Every result, as it is rated.
    guests: set = field(default_factory=set)

    def file(self, result, before=None):
        """After every result up to its moment, unless it goes just before another."""
        later = [each for each in self.order if each is before or each.moment > result.moment]
        self.order.insert(
            self.order.index(before or later[0]) if later else len(self.order), result
        )

    def ratings(self):
        known, played = {}, {}
        for result in (each for each in self.order if each.rated and not each.void):
            teams = [[known.get(player) or RATING.rating()] for player in result.places]
            after = RATING.rate(teams, ranks=list(result.places.values()))
            for player, [rating] in zip(result.places, after, strict=True):
                known[player], played[player] = rating, played.get(player, 0) + 1
        return {p: (round(1500 + 5 * (known[p].mu - 25)), played[p]) for p in known}

    def season_standings(self, season):
        """Each player's rank and points."""
        merits = self._league(season) if season.best_nights else self._by_matches(season)
        guests = self.guests if season.last_day is None else season.guests_at_end
        merits = {player: merit for player, merit in merits.items() if player not in guests}
        return {player: (rank, merits[player][0]) for player, rank in ranks(merits).items()}

    def season_unsettled(self, season):
        if season.last_day is None:
            return "playing"
        reasons = [night.unsettled for night in self.nights if night.season is season]
        found = next(
            (each for each in ("playing", "slip_missing", "dispute") if each in reasons), None
        )
        return "night_open" if found == "playing" else found

    def _league(self, season):
        scores, won = {}, {}
        for night in (each for each in self.nights if each.season is season and each.ended):
            qualified = night.qualifying()
            for player, (rank, points) in night.standings().items():
                rounds = qualified[player][2] if player in qualified else 1
                scores.setdefault(player, []).append(Fraction(points) / rounds)
                won[player] = won.get(player, 0) + (rank == 1)
        return {
            player: (
                _hundredths(sum(sorted(own, reverse=True)[: season.best_nights])),
                won[player],
                _hundredths(max(own)),
            )
            for player, own in scores.items()
        }

    def _by_matches(self, season):
        results = [each for each in self.casual if each.season is season]
        results += [deal for night in self.nights if night.season is season for deal in night.deals]
        merits = {}
        for result in (each for each in results if each.rated and not each.void):
            for player in result.places:
                gained = result.points(player), -1, result.won(player), -result.lost(player)
                merits[player] = tuple(
                    map(sum, zip(merits.get(player, (0,) * 4), gained, strict=True))
                )
        return merits


def ranks(merits):
    return {who: 1 + sum(other > own for other in merits.values()) for who, own in merits.items()}


def _everyone(table):
    return set(table.chairs).union(*(deal.places for deal in table.finished))


def _hundredths(points):
    return Fraction(floor(100 * points + Fraction(1, 2)), 100)
