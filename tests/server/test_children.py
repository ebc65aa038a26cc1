import os
import subprocess

import pytest

from game.runtime.children import start_module


@pytest.mark.skipif(os.name != "posix", reason="sessions and groups are POSIX's")
def test_a_child_escapes_ctrl_c_but_shares_the_session_in_which_its_priority_counts():
    with start_module("game.bots.worker", stdin=subprocess.PIPE) as child:
        assert os.getpgid(child.pid) != os.getpgid(0)
        assert os.getsid(child.pid) == os.getsid(0)
