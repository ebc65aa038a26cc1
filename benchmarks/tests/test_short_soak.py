import pytest

from benchmarks.soak.findings import Check
from benchmarks.soak.run import Plan, soak
from harness.requiring import require
from harness.services import find_postgres, find_redis

pytestmark = pytest.mark.server

NO_FAULTS = {check: [] for check in Check}


def test_nothing_is_lost_stuck_or_shown_while_the_server_is_killed():
    require(find_redis(), "Redis")
    findings = soak(Plan(matches=30, kills=3, redis_kills=1, tables=8, nights=1))
    assert findings.faults == NO_FAULTS
    counts = findings.counts
    assert counts["Matches: finished"] >= 30
    assert counts["Kills: server, during play"] == 3
    assert counts["Kills: Redis"] == 1
    for mishap in ("Matches in play at a kill", "Sockets dropped", "Refusals: stale"):
        assert counts[mishap]
    for part in ("Nights: ended", "Nights: finals", "Nights: deals with real cards"):
        assert counts[part]


def test_the_same_holds_for_two_servers_that_share_a_database():
    require(find_redis() and find_postgres(), "Redis or PostgreSQL")
    findings = soak(Plan(matches=4, kills=1, redis_kills=0, tables=4, nights=0, two_instances=True))
    assert findings.faults == NO_FAULTS
    assert findings.counts["Matches: finished"] >= 4
    assert findings.counts["Kills: server, during play"] == 1
