import asyncio
import os
import random
import signal
import subprocess
import sys
import time

import psutil
import pytest

from game.bots import pool
from game.bots.baseline import baseline_move
from game.bots.pool import Thinkers
from game.engine import REVEAL, shuffle, start, view_of
from game.runtime.jobs import JobFailed, JobProcess
from harness.waiting import wait_until

VIEW = view_of(start(shuffle(4, random.Random(1))), 0)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def thinkers():
    thinkers = Thinkers(size=1)
    yield thinkers
    thinkers.close()


@pytest.fixture
def patient(monkeypatch):
    """A busy test machine may leave a worker no time at all."""
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 200)


def choose(thinkers, level, view, **options):
    return asyncio.run(thinkers.choose(level, view, **options))


def ask(thinkers, function, *arguments):
    return thinkers.in_background(function, *arguments).result(200)


def test_lower_levels_and_hurried_moves_start_no_process(thinkers):
    assert choose(thinkers, "easy", VIEW) in VIEW.legal
    assert choose(thinkers, "normal", VIEW) == REVEAL
    assert choose(thinkers, "strong", VIEW, hurry=True) == REVEAL
    assert thinkers.pids == []


def test_an_unknown_level_plays_the_baseline(thinkers):
    assert choose(thinkers, "grandmaster", VIEW) == baseline_move(VIEW)


def test_many_tables_share_the_time_of_one_worker(thinkers, patient, monkeypatch):
    budgets, call = [], JobProcess.call

    def spy(worker, function, *arguments):
        budgets.append(arguments[-1].seconds)
        return call(worker, function, *arguments)

    monkeypatch.setattr(JobProcess, "call", spy)

    async def twelve_tables():
        return await asyncio.gather(*(thinkers.choose("strong", VIEW) for _ in range(12)))

    assert set(asyncio.run(twelve_tables())) <= set(VIEW.legal)
    assert len(thinkers.pids) == 1
    assert len(budgets) == 12
    assert max(budgets[1:]) < pool.THINK_SECONDS


def test_a_move_does_not_wait_for_a_stuck_worker(thinkers):
    stuck = thinkers.in_background(time.sleep, 600)
    wait_until(stuck.running)
    assert choose(thinkers, "strong", VIEW) == REVEAL
    assert not stuck.done()


def test_moves_go_before_background_work(thinkers, patient):
    stuck = thinkers.in_background(time.sleep, 600)
    wait_until(lambda: stuck.running() and thinkers.pids)
    endless = thinkers.in_background(time.sleep, 600)

    async def move_that_arrives_last():
        move = asyncio.create_task(thinkers.choose("strong", VIEW))
        await asyncio.sleep(0)
        psutil.Process(thinkers.pids[0]).kill()
        return await move

    assert asyncio.run(move_that_arrives_last()) in VIEW.legal
    assert not endless.done()


def test_a_dead_worker_costs_one_baseline_move_and_is_replaced(thinkers, patient):
    first = ask(thinkers, os.getpid)
    psutil.Process(first).kill()
    assert choose(thinkers, "strong", VIEW) == baseline_move(VIEW)
    assert ask(thinkers, os.getpid) != first


def test_a_silent_worker_is_ended(thinkers, monkeypatch):
    monkeypatch.setattr(pool, "STUCK_SECONDS", 0.05)
    with pytest.raises(JobFailed):
        ask(thinkers, time.sleep, 600)


def test_a_fault_in_a_worker_is_logged_with_its_traceback(thinkers, caplog):
    with pytest.raises(JobFailed, match="ValueError"):
        ask(thinkers, int, "acorn")
    assert "Traceback" in caplog.text


def test_closing_fails_the_waiting_work_and_the_pool_can_start_again(thinkers):
    waiting = [thinkers.in_background(time.sleep, 600) for _ in range(2)]
    thinkers.close()
    assert all(isinstance(task.exception(30), JobFailed) for task in waiting)
    assert ask(thinkers, abs, -1) == 1


@posix_only
def test_a_worker_has_the_lowest_priority_no_django_and_no_ctrl_c(thinkers):
    pid = ask(thinkers, os.getpid)
    assert psutil.Process(pid).nice() == 19
    os.kill(pid, signal.SIGINT)
    assert ask(thinkers, os.getpid) == pid
    loaded = "__import__('game.review.estimates') and list(__import__('sys').modules)"
    assert "django" not in ask(thinkers, eval, loaded)


def test_a_busy_worker_ends_when_its_server_is_killed():
    program = (
        "import os, time; from game.bots.pool import thinkers;"
        "pid = thinkers.in_background(os.getpid).result();"
        "thinkers.in_background(time.sleep, 600); print(pid, flush=True); input()"
    )
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
    wait_until(lambda: has_ended(worker))


def has_ended(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
