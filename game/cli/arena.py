"""`arena PLAYER PLAYER...`: play computer players against each other and report who wins."""

import argparse
import multiprocessing
import random
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tqdm import tqdm

from game.bots.arena import CONTESTANTS, Outcome, interval, play_game
from game.bots.levels import THINK_SECONDS
from game.bots.search import Budget
from game.cli.options import LONGEST_THINK_MS, game_named, whole_number
from game.engine import GAMES, PEPAN_DURAK, SHARES, Rules, durak, winner


def main(arguments: Sequence[str]) -> int:
    options = _options(arguments)
    budget = Budget(options.playouts) if options.playouts else Budget(seconds=options.think / 1000)
    seed = random.randrange(10**9) if options.seed is None else options.seed
    game = partial(play_game, options.players, budget, seed, rules=options.rules)
    outcomes: list[Outcome] = []
    try:
        games = _play_all(game, options.deals, options.jobs)
        for outcome in tqdm(games, total=options.deals, unit="deal", disable=None):
            outcomes.append(outcome)
    except KeyboardInterrupt:
        print(f"Stopped after {len(outcomes):,} of {options.deals:,} deals.", file=sys.stderr)
    if outcomes:
        _report(options.players, outcomes, seed, options.rules)
    return 0 if len(outcomes) == options.deals else 130


def _options(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena",
        description="Play computer players against each other. "
        "Every game has a fresh deal, and the seats rotate.",
    )
    add = parser.add_argument
    names = ", ".join(CONTESTANTS)
    add("players", nargs="+", choices=CONTESTANTS, metavar="PLAYER", help=f"2 to 4 of: {names}")
    games = f"{' or '.join(GAMES)} (default: {PEPAN_DURAK.key})"
    add("--rules", type=game_named, default=PEPAN_DURAK, metavar="GAME", help=games)
    add("--deals", type=whole_number(1, 10**6), default=200, metavar="N", help="default: 200")
    add("--jobs", type=whole_number(1, 60), default=1, metavar="N", help="processes (default: 1)")
    add("--seed", type=int, metavar="N", help="repeat the deals of an earlier run")
    search = parser.add_mutually_exclusive_group()
    search.add_argument(
        "--think",
        type=whole_number(0, LONGEST_THINK_MS),
        default=round(THINK_SECONDS * 1000),
        metavar="MS",
        help="the longest that strong searches for a move (default: %(default)s)",
    )
    search.add_argument(
        "--playouts",
        type=whole_number(1, 10**6),
        metavar="N",
        help="limit the search by playouts instead, so that results do not depend on the machine",
    )
    options = parser.parse_args(arguments)
    if len(options.players) not in SHARES:
        parser.error(f"a game has 2 to 4 players, not {len(options.players)}")
    return options


def _play_all(game: Callable[[int], Outcome], deals: int, jobs: int) -> Iterator[Outcome]:
    if jobs == 1:
        yield from map(game, range(deals))
        return
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(game, range(deals))


def _report(lineup: Sequence[str], outcomes: Sequence[Outcome], seed: int, rules: Rules) -> None:
    deals, at_limit = len(outcomes), sum(outcome.reached_limit for outcome in outcomes)
    print(f"Deals: {deals:,}. Seed: {seed}. Ended by the turn limit: {at_limit:,}.")
    last = f"{rules.loser} (95% interval)"
    print(f"{'player':10}{'wins (95% interval)':24}{last:24}CPU ms a move")
    for entry, name in enumerate(lineup):
        wins = sum(winner(outcome.places) == entry for outcome in outcomes)
        losses = sum(durak(outcome.places) == entry for outcome in outcomes)
        moves = sum(outcome.moves[entry] for outcome in outcomes)
        mean = 1000 * sum(outcome.cpu_seconds[entry] for outcome in outcomes) / moves
        slowest = 1000 * max(outcome.slowest_move[entry] for outcome in outcomes)
        shares = f"{_share(wins, deals):24}{_share(losses, deals):24}"
        print(f"{name:10}{shares}mean {mean:.1f}, most {slowest:.0f}")


def _share(count: int, deals: int) -> str:
    low, high = interval(count, deals)
    return f"{count / deals:.1%} ({100 * low:.1f}-{100 * high:.1f})"
