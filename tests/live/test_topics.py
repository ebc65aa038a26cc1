"""Who is told of a change, and when, on a clock that the test turns."""

import json
from types import SimpleNamespace

import pytest

from game.runtime import topics as topics_module
from game.runtime.topics import LONGEST_GAP, TOLD_AT_ONCE, Topics


class Page:
    def __init__(self):
        self.told = []

    def push(self, frame):
        self.told += json.loads(frame)["topics"]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0)
    clock.time = clock.monotonic = lambda: clock.now
    monkeypatch.setattr(topics_module, "time", clock)
    return clock


def following(topics, name, count):
    pages = [Page() for _ in range(count)]
    for page in pages:
        topics.follow(page, [name], since=float("inf"))
    return pages


def test_a_crowd_is_told_a_few_at_a_time_and_a_player_does_not_wait_behind_it(clock):
    topics = Topics()
    crowd, [player] = following(topics, "lobby", 3 * TOLD_AT_ONCE), following(topics, "player:1", 1)
    topics.touch("lobby")
    topics.flush()
    topics.touch("player:1")
    topics.flush()
    assert player.told == ["player:1"]
    assert sum(len(page.told) for page in crowd) == 2 * TOLD_AT_ONCE
    topics.flush()
    topics.flush()
    assert all(page.told == ["lobby"] for page in crowd)


def test_steady_changes_starve_nobody_and_the_last_one_reaches_everybody(clock):
    topics = Topics()
    crowd = following(topics, "lobby", 3 * TOLD_AT_ONCE)
    for _ in range(3):
        clock.now += LONGEST_GAP
        topics.touch("lobby")
        topics.flush()
    assert all(page.told == ["lobby"] for page in crowd)
    for _ in range(6):
        topics.flush()
    assert all(page.told == ["lobby", "lobby"] for page in crowd)


def test_many_changes_in_a_moment_are_told_once_now_and_once_later(clock):
    topics = Topics()
    [wall] = following(topics, "moves", 1)
    for _ in range(50):
        topics.touch("moves")
        topics.flush()
    assert wall.told == ["moves"]
    clock.now += 1
    topics.flush()
    assert wall.told == ["moves", "moves"]


def test_a_page_that_leaves_before_its_turn_is_not_told(clock):
    topics = Topics()
    crowd = following(topics, "lobby", TOLD_AT_ONCE + 1)
    topics.touch("lobby")
    topics.flush()
    [last] = (page for page in crowd if not page.told)
    topics.unfollow(last, ["lobby"])
    topics.flush()
    assert not last.told
