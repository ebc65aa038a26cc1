"""A server under test, and what its processes use between them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress

import psutil

from benchmarks.bench.scripts import Script
from benchmarks.bench.tables import ScriptedTable


class Contender(ABC):
    port: int
    pid: int

    def __init__(self) -> None:
        self._cpu_by_process: dict[psutil.Process, float] = {}

    @abstractmethod
    def start(self) -> None:
        """Start the server, and return once it is ready for players."""

    @abstractmethod
    def stop(self) -> None: ...

    @abstractmethod
    def output(self) -> str: ...

    @abstractmethod
    async def deal(self, scripts: Sequence[Script], spectators: int) -> list[ScriptedTable]:
        """Create the matches. Their viewers, players first, are not yet connected."""

    def cpu_seconds(self) -> float:
        """User and system time so far, of all its processes."""
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                self._cpu_by_process[process] = times.user + times.system
        return sum(self._cpu_by_process.values())

    def memory_mb(self) -> float:
        """The resident memory of all its processes. Pages that they share count for each."""
        resident = 0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                resident += process.memory_info().rss
        return resident / 1e6

    def _processes(self) -> list[psutil.Process]:
        root = psutil.Process(self.pid)
        return [root, *root.children(recursive=True)]
