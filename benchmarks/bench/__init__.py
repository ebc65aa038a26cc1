"""The load benchmark. docs/performance.md gives the method."""

from benchmarks.bench.command import main

__all__ = ["main"]
