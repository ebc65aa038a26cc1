"""Pages, a rebuild of the ratings, and live play beside it, in a big club.

python -m benchmarks.big_club [FOLDER] [--requests N]

Making the club takes a few minutes. A FOLDER keeps it for the next run.
"""

import argparse
import hashlib
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from club.demo.command import create
from harness.client import Member, baseline_choice
from harness.server import ROOT, ClubServer

PLAYERS = 2_000
MATCHES = 50_000
NIGHTS = 500
# The engine plays at most this many, and the rest repeat them between other players.
DISTINCT_DEALS = 2_000
MATCHES_TONIGHT = 1_000
AT_A_NIGHT = 200  # Each of the running league's nights is filled up with made-up placings.
CUP_PLAYERS, CUP_ROUNDS = 48, 5  # A night with real cards, which is then dated back.
SECONDS_BETWEEN_MOVES = 0.02
QUIET_SECONDS = 15
PAGE_TARGET_MS = 100
REBUILD_TARGET_SECONDS = 60
MOVE_TARGET_MS = 100

_PREPARE = """
    from django.db.models import Count
    from django.utils import timezone
    from club.nights import attendance, housekeeping, rounds
    from club.nights.models import Night, NightTable
    from club.results.deals import EnterDeal
    from club.results.door import submit
    from club.results.housekeeping import catch_up
    from club.standings.models import Placing, Season

    def signed_in(name, **fields):
        player = Player.objects.named(name) or Player.objects.create_user(name, **fields)
        if match := current_match(player.pk):
            abort_match(match.pk, Match.AbortReason.ABANDONED)
        client = Client()
        client.force_login(player)
        return name, player.pk, client.session.session_key

    members = [
        signed_in("Bench admin", is_staff=True, is_superuser=True),
        signed_in("Bench Anna"),
        signed_in("Bench Bert"),
    ]
    admin = Player.objects.get(pk=members[0][1])
    newest = Match.objects.filter(sequence__isnull=False).order_by("-sequence")
    newest.filter(pk__in=newest[:tonight].values("pk")).update(ended_at=timezone.now())
    rng, everyone = random.Random(1), list(Player.objects.values_list("pk", flat=True))
    for night in Season.running().nights.all():
        placed = set(night.placings.values_list("player", flat=True))
        others = rng.sample(sorted(set(everyone) - placed), at_a_night - len(placed))
        Placing.objects.bulk_create(
            Placing(night=night, player_id=pk, rank=rank, score=12 * rng.random(), durak=False)
            for rank, pk in enumerate(others, len(placed) + 1)
        )
    rounds.open_night(cup := Night(rounds_planned=cup_rounds, real_cards=True, automatic=False))
    for player in rng.sample(everyone[:-3], cup_players):
        attendance.check_in(cup, player)
    for number in range(1, cup_rounds + 1):
        rounds.start_round(cup, number)
        while table := NightTable.objects.filter(done=False).first():
            seated = rng.sample(list(table.chairs.values_list("player", flat=True)), 4)
            submit(EnterDeal(table.pk, table.deals.count() + 1, dict(zip(seated, range(4)))), admin)
        housekeeping.advance()
    catch_up()
    seats = Seat.objects.exclude(player=None).values_list("player").annotate(n=Count("pk"))
    first = Match.objects.filter(kind="rated", status="finished").order_by("sequence")[0]
    result = {
        "members": members,
        "busiest": seats.order_by("-n")[0],
        "first": first.pk,
        "first_day": timezone.localdate(first.ended_at),
        "cup": cup.pk,
        "newest": newest[0].pk,
        "league": Season.objects.exclude(last_day=None).first().pk,
    }
"""
# Two made-up mistakes in each of the busiest player's matches, and a third of them solved.
_MARK = """
    from game.review.models import Exercise
    seats = Seat.objects.filter(player=player).values_list("pk", flat=True)
    Exercise.objects.all().delete()
    made = Exercise.objects.bulk_create(
        Exercise(seat_id=seat, index=n, cost=rng.random(), status="open" if seat % 3 else "solved")
        for seat in seats
        for n in range(2)
    )
    result = signed_in(Player.objects.get(pk=player).username), made[len(made) // 2].pk
"""
_PENDING = "from club.standings.ratings import rebuild_pending; result = rebuild_pending()"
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
                _PREPARE,
                tonight=MATCHES_TONIGHT,
                at_a_night=AT_A_NIGHT,
                cup_players=CUP_PLAYERS,
                cup_rounds=CUP_ROUNDS,
            )
            admin, *pair = (Member(server.url, *each) for each in facts["members"])
            busiest, exercise = server.run(_MARK, player=facts["busiest"][0])
            _wait_for_quiet(server)
            met = _measure_pages(server, admin, _pages(facts), options.requests)
            own_pages = {
                "The busiest player's mistakes": "/mistakes/",
                "The same, last page": "/mistakes/?page=9999",
                "Their next mistake": f"/mistakes/next/{exercise}/",
            }
            met &= _measure_pages(server, Member(server.url, *busiest), own_pages, options.requests)
            met &= _measure_rebuilds(server, admin, pair, facts)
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
    print(
        f"Making {PLAYERS} players, {MATCHES} matches and {NIGHTS} nights in {folder}.",
        file=sys.stderr,
    )
    create(folder / "data", PLAYERS, MATCHES, seed=1, nights=NIGHTS, distinct_deals=DISTINCT_DEALS)
    stamp.write_text(schema)


def _wait_for_quiet(server: ClubServer) -> None:
    """The night that has just ended is backed up, and that processor time is no page's."""
    for _ in range(30):
        before = server.cpu_seconds()
        time.sleep(5)  # Longer than the server takes to notice.
        if abs(server.cpu_seconds() - before) < 0.5:
            return
    raise RuntimeError("The server is still busy.")


def _pages(facts: dict[str, Any]) -> dict[str, str]:
    busiest, matches = facts["busiest"]
    return {
        "Leaderboard, all time": "/leaderboard/?period=all",
        "Leaderboard, by name, page 40": "/leaderboard/?period=all&sort=name&page=40",
        "Leaderboard, this season's league": "/leaderboard/?period=season",
        "Leaderboard, tonight": "/leaderboard/?period=tonight",
        "A past season": "/seasons/6/",
        "A past league": f"/seasons/{facts['league']}/",
        "Champions": "/seasons/",
        "Nights": "/nights/",
        "Nights, last page": "/nights/?page=99",
        f"A night of {CUP_PLAYERS}": f"/nights/{facts['cup']}/",
        "The same, with a round deal by deal": f"/nights/{facts['cup']}/?round=1",
        "Organiser: run a night": "/organiser/night/",
        "Organiser: seasons": "/organiser/seasons/",
        "History": "/history/",
        "History, page 2,000": "/history/?page=2000",
        "History of the busiest player": f"/history/?player={busiest}",
        "The same, last page": f"/history/?player={busiest}&page=9999",
        f"Their profile ({matches:,} matches)": f"/players/{busiest}/",
        "Organiser: home": "/organiser/",
        "Organiser: people": "/organiser/players/",
        "Organiser: people, by their last visit": "/organiser/players/?sort=came",
        "Organiser: the year's report": "/organiser/report/",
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
        _fetch(admin, path)
        cpu_before, times = server.cpu_seconds(), []
        for _ in range(requests):
            began = time.perf_counter()
            _fetch(admin, path)
            times.append(1000 * (time.perf_counter() - began))
        cpu = 1000 * (server.cpu_seconds() - cpu_before) / requests
        medians.append(statistics.median(times))
        print(f"| {label} | {queries} | {medians[-1]:.0f} | {max(times):.0f} | {cpu:.0f} |")
    return max(medians) < PAGE_TARGET_MS


def _fetch(member: Member, path: str) -> None:
    answer = member.get(path)
    if "/try/" not in answer.headers.get("Location", ""):  # "Next" only leads there.
        answer.raise_for_status()


def _measure_rebuilds(
    server: ClubServer, admin: Member, pair: list[Member], facts: dict[str, Any]
) -> bool:
    """Time changes to history, each sent in mid-match, until the ratings have followed."""

    def changing(path: str, **fields: Any) -> Callable[[], None]:
        def change() -> None:
            answer = admin.post(path, **fields)
            if question := re.search(r'name="agreed"\s+value="(\w+)"', answer.text):
                answer = admin.post(path, **fields, agreed=question[1])
            if 'role="alert">' in admin.get(answer.headers["Location"]).text.partition("<main")[2]:
                raise RuntimeError(f"The server refused {path}.")
            while server.run(_PENDING):
                time.sleep(0.05)

        return change

    first, day = f"/organiser/matches/{facts['first']}", facts["first_day"]
    changes: dict[str, Callable[[], None]] = {
        "Voiding the newest deal": changing(f"/organiser/matches/{facts['newest']}/void/"),
        "Nothing else runs": partial(time.sleep, QUIET_SECONDS),
        "Voiding the first match": changing(f"{first}/void/"),
        "Counting it again": changing(f"{first}/undo-void/"),
        "Entering a result for that day": changing(
            "/organiser/result/", player_1=pair[0].name, player_2=pair[1].name, day=day
        ),
        f"Dating the night of {CUP_PLAYERS} to that day": changing(
            f"/organiser/night/{facts['cup']}/rename/", day=day
        ),
    }
    print("\n| while | seconds | moves | median ms | p99 ms | slowest ms |\n" + "| --- " * 6 + "|")
    met = [_report(label, pair, change) for label, change in changes.items()]
    check = "from club.standings.ratings import *; result = len(differences_from_rebuild())"
    differences = server.run(check)
    print(f"\nStored figures that differ from history afterwards: {differences}")
    return all(met) and not differences


def _report(label: str, pair: list[Member], change: Callable[[], None]) -> bool:
    """Play rated matches for as long as the change takes. True if it met the targets."""

    def timed() -> float:
        time.sleep(10 * SECONDS_BETWEEN_MOVES)  # Until moves are being played.
        began = time.monotonic()
        change()
        return time.monotonic() - began

    with ThreadPoolExecutor(1) as executor:
        seconds, times = executor.submit(timed), list[float]()
        while not times or not seconds.done():
            times += _play_match(pair)
    p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
    print(
        f"| {label} | {seconds.result():.2f} | {len(times)} "
        f"| {statistics.median(times):.1f} | {p99:.1f} | {max(times):.1f} |"
    )
    return seconds.result() < REBUILD_TARGET_SECONDS and max(times) < MOVE_TARGET_MS


def _play_match(pair: list[Member]) -> list[float]:
    """Milliseconds from sending each move until the opponent has it."""
    table = pair[0].post("/tables/new/", seats=2).headers["Location"]
    pair[1].post(f"{table}sit/")
    match_id, times = int(pair[0].get(table).headers["Location"].split("/")[2]), []
    with pair[0].open_match(match_id) as first, pair[1].open_match(match_id) as second:
        while (turn := first.state["turn"]) is not None:
            mover, other = (first, second) if turn == first.state["seat"] else (second, first)
            move, version = baseline_choice(mover.state), mover.state["version"]
            time.sleep(SECONDS_BETWEEN_MOVES)
            sent = time.perf_counter()
            mover.send(type="move", move=move, version=version)
            other.at_version(version + 1)
            times.append(1000 * (time.perf_counter() - sent))
            mover.at_version(version + 1)
    return times


if __name__ == "__main__":
    sys.exit(main())
