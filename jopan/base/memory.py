"""What one build keeps for the next in the same process, so that an edit redoes only its part."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from jopan.base.diagnostics import Diagnostic, Report

T = TypeVar("T")


class _Done(NamedTuple):
    inputs: object
    result: Any
    diagnostics: list[Diagnostic]


class Memory:
    """Holds only what the latest builds used, so it does not grow with edits."""

    def __init__(self, builds: int = 1) -> None:
        """An entry outlasts so many builds that do not use it, less one."""
        self.settings = ""
        self._builds, self._now = builds, 0
        self._entries: dict[object, Any] = {}
        self._last_used: dict[object, int] = {}

    def begin(self, settings: str) -> None:
        """Start a build. Keys need not cover what `settings` does: a change to it drops all."""
        self._now += 1
        oldest = self._now - self._builds if settings == self.settings else self._now
        for key in [key for key, used in self._last_used.items() if used < oldest]:
            self.forget(key)
        self.settings = settings

    def recall(
        self, key: object, make: Callable[[], T], valid: Callable[[T], bool] = lambda _: True
    ) -> T:
        if key not in self._entries or not valid(self._entries[key]):
            self._entries[key] = make()
        self._last_used[key] = self._now
        value: T = self._entries[key]
        return value

    def kept(self, key: object, inputs: object, make: Callable[[], T]) -> T:
        """Return what `make` gave for equal inputs. It must report nothing."""
        return self.recall(key, lambda: (inputs, make()), lambda old: old[0] == inputs)[1]

    def forget(self, key: object) -> None:
        if key in self._entries:
            del self._entries[key], self._last_used[key]

    def step(
        self,
        key: object,
        inputs: object,
        make: Callable[[], T],
        report: Report,
        valid: Callable[[T], bool] = lambda _: True,
    ) -> T:
        """Return what `make` gave for equal inputs, and repeat its warnings.

        What had an error is made again, since a hint may draw on the whole book.
        """

        def do() -> _Done:
            with report.noting() as diagnostics:
                return _Done(inputs, make(), diagnostics)

        def holds(done: _Done) -> bool:
            is_sound = all(item.severity != "error" for item in done.diagnostics)
            return is_sound and done.inputs == inputs and valid(done.result)

        done = self.recall(key, do, holds)
        report.extend(done.diagnostics)
        result: T = done.result
        return result
