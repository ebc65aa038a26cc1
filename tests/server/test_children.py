import os
import time
from contextlib import closing

import psutil
import pytest

from game.runtime.jobs import JobFailed, JobProcess, Priority


@pytest.fixture(scope="module")
def child():
    with closing(JobProcess(Priority.LOW)) as process:
        yield process


@pytest.mark.skipif(os.name != "posix", reason="sessions and groups are POSIX's")
def test_a_child_escapes_ctrl_c_but_shares_the_session_in_which_its_priority_counts(child):
    pid = child.call(os.getpid)
    assert os.getpgid(pid) != os.getpgid(0)
    assert os.getsid(pid) == os.getsid(0)
    assert psutil.Process(pid).nice() >= Priority.LOW


def test_neither_an_error_nor_printing_spoils_the_next_answer(child):
    pid = child.call(os.getpid)
    with pytest.raises(JobFailed, match=r"^ValueError: .*acorn"):
        child.call(int, "acorn")
    child.call(os.write, 1, b"stray text")
    assert child.call(bytes.upper, b"a\r\n\x1a" * 100_000) == b"A\r\n\x1a" * 100_000
    assert child.call(os.getpid) == pid


@pytest.mark.parametrize("limit", [{"most_seconds": 0.05}, {"most_bytes": 1000}], ids=str)
def test_a_call_past_a_limit_ends_the_child(limit):
    child = JobProcess(**limit)
    with pytest.raises(JobFailed, match="ended"):
        child.call(time.sleep, 600)
    assert child.pid is None
