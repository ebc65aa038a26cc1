"""The soak: many matches through a server that keeps being killed. See docs/soak.md."""

from benchmarks.soak.command import main

__all__ = ["main"]
