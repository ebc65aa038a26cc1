"""Compares what the viewers saw with what the database holds."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from benchmarks.soak.club import Club
from benchmarks.soak.evidence import Evidence, StoredMove
from benchmarks.soak.findings import Check, Findings

_VERSIONS = "result = [Move.objects.filter(match_id=each).count() for each in match_ids]"
_MATCHES = """
    result = [
        {
            "status": match.status,
            "seats": list(match.seats.values("player_id", "place", "playing")),
            "moves": list(match.moves.exclude(text=Move.ABORT).values_list("text", "by")),
        }
        for match in (Match.objects.get(pk=each) for each in match_ids)
    ]
"""
_RATINGS = """
    from club.standings.models import Standing
    from club.standings.ratings import differences_from_rebuild, rebuild_pending
    from harness.waiting import wait_until
    wait_until(lambda: not rebuild_pending())  # An undone deal asks for one.
    rows = Standing.objects.values_list("sequence", "player_id", "matches")
    results = [
        {
            "status": match.status,
            "rated": match.kind in ("rated", "real_cards"),
            "sequence": match.sequence,
            "seats": list(match.seats.values("player_id")),
        }
        for match in Match.objects.all()
    ]
    result = results, list(rows), differences_from_rebuild()
"""


async def audit_after_kill(club: Club, findings: Findings, in_play: Collection[Evidence]) -> None:
    """Check the stored moves before the restart, after which a repeated move might hide a loss."""
    told = {evidence.match_id: evidence.acknowledged for evidence in in_play}
    findings.counts["Matches in play at a kill"] += len(told)
    versions = await club.query(_VERSIONS, match_ids=list(told))
    for (match_id, acknowledged), stored in zip(told.items(), versions, strict=True):
        if stored < acknowledged:
            findings.fault(
                Check.LOST,
                f"Match {match_id}: {acknowledged} moves were acknowledged, "
                f"but {stored} are stored after the kill.",
            )


async def audit_at_end(club: Club, findings: Findings, dealt: Sequence[Evidence]) -> None:
    matches = await club.query(_MATCHES, match_ids=[evidence.match_id for evidence in dealt])
    for evidence, match in zip(dealt, matches, strict=True):
        _audit_match(findings, evidence, match)
    results, rows, differences = await club.query(_RATINGS)
    findings.fault(Check.RATINGS, *miscounted_results(results, rows), *differences)
    for server in club.servers:
        _, traceback, rest = server.output().partition("Traceback")
        if traceback:
            findings.fault(Check.TRACEBACK, traceback + rest[:4000])


def miscounted_results(matches: Sequence[Any], rows: Sequence[Sequence[int]]) -> Iterator[str]:
    """The players whose count of matches is not that of their rated results."""
    rated = [match for match in matches if match["rated"] and match["status"] == "finished"]
    played: Counter[int] = Counter()
    balance = Counter(tuple(row) for row in rows)
    for match in sorted(rated, key=lambda match: match["sequence"]):
        for seat in match["seats"]:
            played[player := seat["player_id"]] += 1
            balance[match["sequence"], player, played[player]] -= 1
    for (sequence, player, count), surplus in sorted(balance.items()):
        if surplus:
            verdict = "should not be" if surplus > 0 else "is not"
            yield f"Result {sequence} {verdict} rated as match {count} of player {player}."


def _audit_match(findings: Findings, evidence: Evidence, match: dict[str, Any]) -> None:
    stored = [StoredMove(*move) for move in match["moves"]]
    findings.counts[f"Matches: {match['status']}"] += 1
    findings.counts.update(f"Moves stored: {move.by}" for move in stored)
    findings.fault(Check.LOST, *evidence.lost_moves(stored))
    findings.fault(Check.LEAK, *evidence.leaks(stored))
    name = f"Match {evidence.match_id}"
    if match["status"] == "live" or any(seat["playing"] for seat in match["seats"]):
        findings.fault(Check.STUCK, f"{name} still holds its players.")
    places, due = [seat["place"] for seat in match["seats"]], [*evidence.replay(stored).places]
    if places != due:
        findings.fault(Check.RATINGS, f"{name} has the places {places}; its moves give {due}.")
