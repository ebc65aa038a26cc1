"""Pages, a rebuild of the ratings, and live play beside it, in a club of 100,000 matches.

python -m benchmarks.big_club [FOLDER] [--requests N]

Making the club takes a few minutes. A FOLDER keeps it for the next run.
"""

import argparse
import hashlib
import itertools
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from club.demo.command import create
from harness.client import Member, baseline_choice
from harness.server import ROOT, ClubServer

PLAYERS = 2_000
MATCHES = 100_000
# The engine plays at most this many, and the rest repeat them between other players.
DISTINCT_DEALS = 2_000
MATCHES_TONIGHT = 1_000
# Their placings are made up, and added to the running league.
LEAGUE_NIGHTS, AT_A_NIGHT = 50, 200
SECONDS_BETWEEN_MOVES = 0.02
QUIET_SECONDS = 15
PAGE_TARGET_MS = 100
REBUILD_TARGET_SECONDS = 60

_PREPARE = """
    from django.db.models import Count, Max
    from django.utils import timezone
    from club.standings.league import store_night
    from club.standings.models import LeagueNight, Placing
    from club.standings.rebuild import rebuild

    def signed_in(name, **fields):
        player = Player.objects.named(name) or Player.objects.create_user(name, **fields)
        if match := current_match(player.pk):
            abort_match(match.pk, Match.AbortReason.ABANDONED)
        client = Client()
        client.force_login(player)
        return name, player.pk, client.session.session_key

    rebuild()
    last = Match.objects.aggregate(last=Max("sequence"))["last"]
    Match.objects.filter(sequence__gt=last - tonight).update(ended_at=timezone.now())
    rng, everyone = random.Random(1), list(Player.objects.values_list("pk", flat=True))
    for number in range(nights):
        night = LeagueNight(pk=1_000_000 + number, path="/nights/", played_at=timezone.now())
        store_night(night, [
            Placing(night=night, player_id=pk, rank=rank, score=12 * rng.random(), durak=False)
            for rank, pk in enumerate(rng.sample(everyone, at_a_night), 1)
        ])
    seats = Seat.objects.exclude(player=None).values_list("player").annotate(n=Count("pk"))
    result = {
        "members": [
            signed_in("Bench admin", is_staff=True, is_superuser=True),
            signed_in("Bench Anna"),
            signed_in("Bench Bert"),
        ],
        "busiest": seats.order_by("-n")[0],
        "first": Match.objects.filter(kind="rated").order_by("sequence")[0].pk,
    }
"""
_COUNT_QUERIES = """
    from django.db import connection
    client, queries = Client(HTTP_HOST="127.0.0.1"), []
    client.cookies["sessionid"] = session
    with connection.execute_wrapper(lambda run, *query: queries.append(1) or run(*query)):
        client.get(path)
    result = len(queries)
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    parser.add_argument("--requests", type=int, default=15, help="for each page")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="pepan-big-") as scratch:
        folder = (options.folder or Path(scratch)).resolve()
        _make_or_reuse(folder)
        with ClubServer(folder) as server:
            facts = server.run(
                _PREPARE, tonight=MATCHES_TONIGHT, nights=LEAGUE_NIGHTS, at_a_night=AT_A_NIGHT
            )
            admin, *pair = (Member(server.url, *each) for each in facts["members"])
            met = _measure_pages(server, admin, _pages(*facts["busiest"]), options.requests)
            met &= _measure_rebuilds(server, admin, pair, facts["first"])
    print("\nEvery target was met." if met else "\nA target was MISSED.")
    return 0 if met else 1


def _make_or_reuse(folder: Path) -> None:
    migrations = sorted(ROOT.glob("[cgl]*/**/migrations/0*.py"))
    schema = hashlib.sha256(b"".join(file.read_bytes() for file in migrations)).hexdigest()
    stamp = folder / "big-club-schema"
    if stamp.exists():
        if stamp.read_text() == schema:
            return
        shutil.rmtree(folder / "data", ignore_errors=True)
    print(f"Making {PLAYERS} players and {MATCHES} matches in {folder}.", file=sys.stderr)
    create(folder / "data", PLAYERS, MATCHES, seed=1, distinct_deals=DISTINCT_DEALS)
    stamp.write_text(schema)


def _pages(busiest: int, matches: int) -> dict[str, str]:
    return {
        "Leaderboard, all time": "/leaderboard/",
        "Leaderboard, by name, page 40": "/leaderboard/?sort=name&page=40",
        "Leaderboard, this season's league": "/leaderboard/?period=season",
        "Leaderboard, tonight": "/leaderboard/?period=tonight",
        "A past season": "/seasons/6/",
        "History": "/history/",
        "History, page 4,000": "/history/?page=4000",
        "History of the busiest player": f"/history/?player={busiest}",
        "The same, last page": f"/history/?player={busiest}&page=9999",
        f"Their profile ({matches:,} matches)": f"/players/{busiest}/",
        "Organiser: home": "/organiser/",
        "Organiser: players": "/organiser/players/",
        "Organiser: matches": "/organiser/matches/",
        "Admin: players": "/admin/members/player/",
        "Admin: players, searched": "/admin/members/player/?q=ruzena",
        "Admin: matches": "/admin/game/match/",
        "Admin: tables": "/admin/lobby/table/",
    }


def _measure_pages(server: ClubServer, admin: Member, pages: dict[str, str], requests: int) -> bool:
    print("| page | queries | median ms | slowest ms | server CPU ms |\n" + "| --- " * 5 + "|")
    medians = []
    for label, path in pages.items():
        queries = server.run(_COUNT_QUERIES, path=path, session=admin.http.cookies["sessionid"])
        admin.get(path).raise_for_status()
        cpu_before, times = server.cpu_seconds(), []
        for _ in range(requests):
            began = time.perf_counter()
            admin.get(path).raise_for_status()
            times.append(1000 * (time.perf_counter() - began))
        cpu = 1000 * (server.cpu_seconds() - cpu_before) / requests
        medians.append(statistics.median(times))
        print(f"| {label} | {queries} | {medians[-1]:.0f} | {max(times):.0f} | {cpu:.0f} |")
    return max(medians) < PAGE_TARGET_MS


def _measure_rebuilds(server: ClubServer, admin: Member, pair: list[Member], first: int) -> bool:
    """Voiding the very first match changes nearly every later rating."""

    def pending() -> bool:
        code = "from club.standings.ratings import rebuild_pending; result = rebuild_pending()"
        return bool(server.run(code))

    print("\n| while | seconds | rebuild CPU s | moves | median ms | p99 ms | slowest ms |")
    print("| --- " * 7 + "|")
    quiet_until = time.monotonic() + QUIET_SECONDS
    _report("Nothing else runs", server, pair, lambda: time.monotonic() < quiet_until)
    durations = []
    for change, label in (("void", "voiding the first match"), ("undo-void", "undoing that")):
        admin.post(f"/organiser/matches/{first}/{change}/")
        if not pending():
            raise RuntimeError(f"The server did not accept '{change}'.")
        durations.append(_report(f"Rebuilding after {label}", server, pair, pending))
    check = "from club.standings.ratings import *; result = len(differences_from_rebuild())"
    differences = server.run(check)
    print(f"\nStored figures that differ from history afterwards: {differences}")
    return max(durations) < REBUILD_TARGET_SECONDS and not differences


def _report(
    label: str, server: ClubServer, pair: list[Member], going_on: Callable[[], bool]
) -> float:
    """Play rated matches for as long as something is going on. Gives the seconds that it took."""
    began, cpu, times = time.monotonic(), 0.0, list[float]()
    for seed in itertools.count():
        times += _play_match(server, pair, seed)
        cpu = max(cpu, _rebuild_cpu_seconds(server))
        if not going_on():
            break
    seconds = time.monotonic() - began
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    print(
        f"| {label} | {seconds:.0f} | {cpu:.0f} | {len(times)} "
        f"| {statistics.median(times):.1f} | {p99:.1f} | {max(times):.1f} |"
    )
    return seconds


def _play_match(server: ClubServer, pair: list[Member], seed: int) -> list[float]:
    """Milliseconds from sending each move until the opponent has it."""
    match_id, times = server.start_match(pair, seed=seed), []
    with pair[0].open_match(match_id) as first, pair[1].open_match(match_id) as second:
        while (turn := first.state["turn"]) is not None:
            mover, other = (second, first) if turn else (first, second)
            move, version = baseline_choice(mover.state), mover.state["version"]
            time.sleep(SECONDS_BETWEEN_MOVES)
            sent = time.perf_counter()
            mover.send(type="move", move=move, version=version)
            other.at_version(version + 1)
            times.append(1000 * (time.perf_counter() - sent))
            mover.at_version(version + 1)
    return times


def _rebuild_cpu_seconds(server: ClubServer) -> float:
    for child in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if "club.standings.rebuild:rebuild" in child.cmdline():
                return sum(child.cpu_times()[:2])
    return 0.0


if __name__ == "__main__":
    sys.exit(main())
