"""Password hashing that leaves the processor to the matches."""

import ctypes
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.contrib.auth.hashers import Argon2PasswordHasher


def _lower_priority() -> None:
    """Lower this thread's priority. Not to the lowest, or a busy laptop would let nobody in."""
    with suppress(OSError):
        if sys.platform == "linux":
            thread = threading.get_native_id()
            os.setpriority(os.PRIO_PROCESS, thread, os.getpriority(os.PRIO_PROCESS, thread) + 5)
        elif sys.platform == "darwin":
            utility_class = 0x11
            ctypes.CDLL(None).pthread_set_qos_class_self_np(utility_class, 0)
        elif sys.platform == "win32":
            this_thread, below_normal = ctypes.c_void_p(-2), -1
            ctypes.windll.kernel32.SetThreadPriority(this_thread, below_normal)


_thread = ThreadPoolExecutor(1, "hashing", _lower_priority)


class QueuedArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's minimum cost, one password at a time."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _thread.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _thread.submit(super().verify, password, encoded).result()
