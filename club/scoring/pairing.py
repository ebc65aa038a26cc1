"""Who sits with whom in a round. Pure: no database, no clock, no global randomness."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, permutations

Table = Sequence[int]

# What a seating costs. A second meeting of one pair costs REPEAT, a third four times that.
REPEAT = 10.0
# For each earlier round that a player at an odd-sized table has already spent at one.
ODD_SIZE = 30.0
# For the square of a player's distance, counted in tables, from where their standing puts them.
DISTANCE = 4.0
# For a table with 0 to 4 players who have no phone, times the opponents at a preferred table. The
# first costs most, so they gather, but a further table is cheaper than always meeting each other.
REAL_CARDS = (0.0, 5.0, 6.5, 7.25, 7.5)
# For each time that two players without phones met on the night before, or else the same few
# would begin every night together.
LAST_NIGHT = 3.5
# For each table with real cards beyond one more than the fewest that would do.
SCATTERED = 1000.0
# Effort is counted in swaps tried, not in seconds, so that a seed always gives the same seating.
EFFORT = 60_000
MOST_ATTEMPTS = 40


def table_sizes(players: int, preferred: int) -> list[int]:
    """Sizes of 2 to 4, largest first and at most one apart, with most players as preferred."""
    if players < 2:
        raise ValueError("A round needs at least two players.")
    if preferred not in (2, 3, 4):
        raise ValueError("A table has two, three or four chairs.")
    options = []
    for count in range(-(-players // 4), players // 2 + 1):
        size, larger = divmod(players, count)
        options.append([size + 1] * larger + [size] * (count - larger))
    return min(options, key=lambda sizes: sum(size * abs(size - preferred) for size in sizes))


def pair(
    players: Iterable[int],
    preferred: int,
    earlier: Iterable[Table],
    rng: random.Random,
    points: Mapping[int, float] | None = None,
    without_phones: Collection[int] = (),
    last_night: Iterable[Table] = (),
) -> list[list[int]]:
    """Seat everyone, each table in its playing order.

    `earlier` is the night's tables so far. With `points`, players of like standing sit together
    and the leaders' table comes first.
    """
    order = sorted(players)
    sizes = table_sizes(len(order), preferred)
    rng.shuffle(order)
    if points is not None:
        order.sort(key=lambda player: -points.get(player, 0))
        rng.shuffle(sizes)  # Or the odd-sized tables would always be at the bottom.
    search = _Search(order, sizes, preferred, earlier, points is not None, without_phones)
    for table in last_night:
        search.keep_apart([order.index(each) for each in table if each in without_phones])
    tables = [[order[index] for index in table] for table in search.best(rng)]
    for table in tables:
        rng.shuffle(table)
    return tables


class _Search:
    """Swaps players between tables while that lowers the cost. Players are indexes in `order`."""

    def __init__(
        self,
        order: list[int],
        sizes: list[int],
        preferred: int,
        earlier: Iterable[Table],
        by_standing: bool,
        without_phones: Collection[int],
    ) -> None:
        self.sizes, self.by_standing, self.effort = sizes, by_standing, EFFORT
        self.needs_cards = [player in without_phones for player in order]
        self.cards_cost = [cost * (preferred - 1) for cost in REAL_CARDS]
        self.most_with_cards = -(-sum(self.needs_cards) // preferred) + 1
        index = {player: number for number, player in enumerate(order)}
        meetings: Counter[tuple[int, int]] = Counter()
        odd_rounds: Counter[int] = Counter()
        for table in earlier:
            known = sorted(index[player] for player in table if player in index)
            meetings.update(combinations(known, 2))
            if len(table) != preferred:
                odd_rounds.update(known)
        self.together = [[0.0] * len(order) for _ in order]
        for (one, other), times in meetings.items():
            self.together[one][other] = self.together[other][one] = REPEAT * times**2
        homes = [number for number, size in enumerate(sizes) for _ in range(size)]
        self.sitting = [
            [
                ODD_SIZE * odd_rounds[player] * (size != preferred)
                + DISTANCE * (number - home) ** 2 * by_standing
                for number, size in enumerate(sizes)
            ]
            for player, home in enumerate(homes)
        ]

    def keep_apart(self, players: list[int]) -> None:
        for one, other in permutations(players, 2):
            self.together[one][other] += LAST_NIGHT

    def best(self, rng: random.Random) -> list[list[int]]:
        players = list(range(len(self.sitting)))
        found = []
        for _ in range(MOST_ATTEMPTS):
            queue = iter(players)
            tables = [[next(queue) for _ in range(size)] for size in self.sizes]
            while self._improve(tables):
                pass
            found.append((self._cost(tables), tables))
            if self.effort <= 0 or found[-1][0] == 0:
                break
            rng.shuffle(players)
        return min(found)[1]

    def _improve(self, tables: list[list[int]]) -> bool:
        improved = False
        for number, table in enumerate(tables):
            for chair in range(len(table)):
                if self.effort > 0 and self._swap(tables, number, chair):
                    improved = True
        return improved

    def _swap(self, tables: list[list[int]], home: int, chair: int) -> bool:
        """Make the best swap for the player in this chair, if any swap helps."""
        here = tables[home]
        player = here[chair]
        mine, my_tables = self.together[player], self.sitting[player]
        now = my_tables[home] + sum(mine[other] for other in here)
        gathers = self.needs_cards[player]
        if now == 0 and not gathers:
            return False
        self.effort -= len(self.sitting)
        needing = self._needing_cards(tables) if any(self.needs_cards) else []
        best_gain, best_place = 0.0, None
        for number, there in enumerate(tables):
            if number == home:
                continue
            moved = my_tables[number] + sum(mine[other] for other in there)
            for place, rival in enumerate(there):
                theirs, their_tables = self.together[rival], self.sitting[rival]
                # Both sums over the new table count the pair itself, which does not meet.
                gain = now - moved + 2 * mine[rival] + their_tables[number] - their_tables[home]
                for other in there:
                    gain += theirs[other]
                for other in here:
                    gain -= theirs[other]
                if gathers != self.needs_cards[rival]:
                    left, joined = (home, number) if gathers else (number, home)
                    gain += self._gathering(needing, left, joined)
                if gain > best_gain:
                    best_gain, best_place = gain, (there, place)
        if best_place:
            there, place = best_place
            here[chair], there[place] = there[place], player
        return best_place is not None

    def _gathering(self, needing: list[int], left: int, joined: int) -> float:
        """What is gained when one player without a phone changes tables."""
        cost, one, other = self.cards_cost, needing[left], needing[joined]
        before = len(needing) - needing.count(0)
        after = before - (one == 1) + (other == 0)
        gain = self._scattering(before) - self._scattering(after)
        return gain + cost[one] + cost[other] - cost[one - 1] - cost[other + 1]

    def _scattering(self, tables_with_cards: int) -> float:
        return SCATTERED * max(0, tables_with_cards - self.most_with_cards)

    def _needing_cards(self, tables: list[list[int]]) -> list[int]:
        return [sum(self.needs_cards[player] for player in table) for table in tables]

    def _cost(self, tables: list[list[int]]) -> float:
        needing = self._needing_cards(tables)
        return self._scattering(len(needing) - needing.count(0)) + sum(
            sum(self.sitting[player][number] for player in table)
            + sum(self.together[one][other] for one, other in combinations(table, 2))
            + self.cards_cost[needing[number]]
            for number, table in enumerate(tables)
        )
