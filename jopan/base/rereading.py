"""Reads again only what has changed since the last build of this process."""

from collections.abc import Callable
from typing import TypeVar

from jopan.base.diagnostics import Report
from jopan.base.memory import Memory
from jopan.base.sources import Reads, Sources

T = TypeVar("T")


def unless_read(
    key: object, read: Callable[[], T], sources: Sources, memory: Memory, report: Report
) -> T:
    """Call `read`, unless every file that it looked at last time is as it was."""

    def recorded() -> tuple[T, Reads]:
        with sources.recording() as reads:
            return read(), reads

    return memory.step(key, (), recorded, report, lambda kept: sources.repeat(kept[1]))[0]
