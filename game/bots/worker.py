"""A thinking process: it calls the pickled functions on standard input, until that closes.

The pipe closes however the server ends, so a worker never outlives it.
"""

import contextlib
import importlib
import os
import pickle
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # First, because on a busy machine importing at the lowest priority takes many seconds.
    importlib.import_module("game.bots.levels")
    _give_way()
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump(function(*arguments), sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # An orderly exit would complain about flushing the broken pipe.


def _give_way() -> None:
    """Take the lowest priority. On Windows the process was started with it."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.nice(19)
        if sys.platform == "linux":
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


if __name__ == "__main__":
    main()
