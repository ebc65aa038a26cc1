import asyncio
from unittest.mock import AsyncMock, Mock

from benchmarks.soak.findings import Findings
from benchmarks.soak.run import Killer, Plan


def test_no_blow_falls_while_a_match_is_overdue(monkeypatch):
    tables = Mock(finished=0, overdue={"a match"})
    club = Mock(kill_redis=AsyncMock(return_value=True))
    blows_so_far = []

    async def play_on(_seconds):
        tables.finished += 1
        blows_so_far.append(club.kill_redis.await_count)
        if tables.finished == 20:
            tables.overdue.clear()

    monkeypatch.setattr(asyncio, "sleep", play_on)
    plan = Plan(matches=1, kills=0, redis_kills=1)
    asyncio.run(Killer(plan, club, Findings(), tables, Mock(is_open=False)).run())
    assert blows_so_far[:20] == [0] * 20
    assert club.kill_redis.await_count == 1
