"""What reviews cost a live table: with none, with a backlog, and with some asked for during play.

python -m benchmarks.idle_reviews [--rounds N]

Each round waits for idle time, and then deals a table of two people and one against `strong`.
Every wait is a twentieth as long as in a club, so the computer player's pace hides no thinking.
"""

import argparse
import statistics
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from club.demo.command import create
from harness.client import Member, Socket, baseline_choice
from harness.server import ClubServer
from harness.waiting import wait_until

TIME_SCALE = 0.05
IDLE_AFTER_SECONDS = 4
SECONDS_BETWEEN_MOVES = 0.05
MATCHES = 400
REPLIES_A_ROUND = 4
ASKED_A_ROUND = 3

_DONE = """
    from game.review.models import Review
    result = Review.objects.filter(status="done").count()
"""
_UNREVIEWED = """
    matches = Match.objects.filter(review=None, deal__isnull=False, status="finished")
    result = [match.pk for match in matches.order_by("pk")[:count]]
"""


@dataclass
class Times:
    """In milliseconds."""

    moves: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    thinking_in_play: list[float] = field(default_factory=list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds = parser.parse_args().rounds
    print("| reviews | made | moves | p50 / p99 ms | reply p50 / most ms | thinking in play, ms |")
    print("| --- " * 6 + "|")
    with tempfile.TemporaryDirectory(prefix="pepan-idle-") as scratch:
        create(Path(scratch, "data"), 24, MATCHES, seed=1, nights=0)
        for case in ("none", "backlog", "asked for"):
            _report(Path(scratch), case, rounds)


def _report(folder: Path, case: str, rounds: int) -> None:
    env = {"PEPAN_TIME_SCALE": str(TIME_SCALE), "PEPAN_IDLE_REVIEWS": str(int(case == "backlog"))}
    times = Times()
    with ClubServer(folder, env=env) as server:
        pair = server.members([f"Anna {case}", f"Bert {case}"])
        before = server.run(_DONE)
        for seed in range(rounds):
            done = server.run(_DONE)
            time.sleep(IDLE_AFTER_SECONDS)
            if case == "backlog":  # Once one is made, the next is under way.
                wait_until(lambda done=done: server.run(_DONE) > done, patience=300)  # type: ignore[misc]
            elif case == "asked for":
                for match_id in server.run(_UNREVIEWED, count=ASKED_A_ROUND):
                    pair[0].post(f"/matches/{match_id}/review/")
            # In turns, so that each is sometimes the one that interrupts a review.
            for play in (_play_people, _play_strong)[:: 1 if seed % 2 else -1]:
                play(server, pair, seed, times)
        made = server.run(_DONE) - before
    p99 = statistics.quantiles(times.moves, n=100, method="inclusive")[-1]
    print(
        f"| {case} | {made} | {len(times.moves)} "
        f"| {statistics.median(times.moves):.1f} / {p99:.1f} "
        f"| {statistics.median(times.replies):.0f} / {max(times.replies):.0f} "
        f"| at most {max(times.thinking_in_play):.0f} |"
    )


def _play_people(server: ClubServer, pair: list[Member], seed: int, times: Times) -> None:
    """Time each move until the opponent has it, and count what the thinking processes do."""
    match_id = server.start_match(pair, seed, clock_seconds=0)
    thought = _thinking_seconds(server)
    with pair[0].open_match(match_id) as first, pair[1].open_match(match_id) as second:
        while (turn := first.state["turn"]) is not None:
            mover, other = (second, first) if turn else (first, second)
            version, sent = mover.state["version"], _send_move(mover)
            other.at_version(version + 1)
            times.moves.append(1000 * (time.perf_counter() - sent))
            mover.at_version(version + 1)
            time.sleep(SECONDS_BETWEEN_MOVES)
    times.thinking_in_play.append(1000 * (_thinking_seconds(server) - thought))


def _play_strong(server: ClubServer, pair: list[Member], seed: int, times: Times) -> None:
    """Time from a move until the computer player's."""
    match_id = server.start_match([pair[0], "strong"], seed, clock_seconds=0)
    with pair[0].open_match(match_id) as socket:
        for _ in range(REPLIES_A_ROUND):
            version = socket.until(lambda state: state["turn"] == 0)["version"]
            sent = _send_move(socket)
            if socket.at_version(version + 1)["turn"] == 1:
                socket.at_version(version + 2)
                times.replies.append(1000 * (time.perf_counter() - sent))
        socket.move("resign")


def _send_move(socket: Socket) -> float:
    move, sent = baseline_choice(socket.state), time.perf_counter()
    socket.send(type="move", move=move, version=socket.state["version"])
    return sent


def _thinking_seconds(server: ClubServer) -> float:
    children = psutil.Process(server.process.pid).children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in children if "LOWEST" in each.cmdline())


if __name__ == "__main__":
    main()
