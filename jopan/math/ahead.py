"""Has a worker typeset formulas while the chapters are still being read and resolved."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any

from jopan.base.workers import WorkerDied, Workers

WORKER = "jopan.math.worker"
WORTH_A_WORKER = 150  # Formulas. Fewer are set sooner than a process starts.
BATCH = 200  # What the build waits for may have to follow one that has begun.


class _Batch:
    def __init__(self, formulas: list[Any], submit: Callable[[list[Any]], Future[Any]]) -> None:
        self.formulas, self._submit = formulas, submit
        self.future: Future[list[bytes]] = submit(formulas)

    def give_way(self) -> None:
        """Go to the back of the queue, unless it has begun."""
        if self.future.cancel():
            self.future = self._submit(self.formulas)


class Ahead:
    """`job` names all that the results depend on, besides the formulas themselves."""

    def __init__(self) -> None:
        self._workers: Workers | None = None
        self._batches: dict[str, list[_Batch]] = defaultdict(list)
        self._sent: dict[str, set[Any]] = defaultdict(set)

    @property
    def is_started(self) -> bool:
        return self._workers is not None

    def start(self) -> Workers:
        if not self._workers:
            self._workers = Workers(WORKER, most=1)
            self._workers.start(1)
        return self._workers

    def send(self, job: str, arguments: tuple[object, ...], formulas: Iterable[Any]) -> None:
        """Begin those that are not begun, unless they are too few to start the worker for."""
        sent = self._sent[job]
        new = [formula for formula in dict.fromkeys(formulas) if formula not in sent]
        if self.is_started or len(new) >= WORTH_A_WORKER:
            sent.update(new)
            submit = partial(self.start().submit, "typeset", *arguments)
            for at in range(0, len(new), BATCH):
                self._batches[job].append(_Batch(new[at : at + BATCH], submit))

    def results(self, job: str) -> Iterator[tuple[Any, bytes]]:
        """Yield each formula that was sent with its result, except those lost with a worker."""
        batches = self._batches.pop(job, [])
        self._sent.pop(job, None)
        for others in self._batches.values():
            for other in others:
                other.give_way()
        while batches:
            batch = batches.pop(0)
            with contextlib.suppress(WorkerDied):
                yield from zip(batch.formulas, batch.future.result())

    def close(self) -> None:
        if self._workers:
            self._workers.close()
        self._workers = None
        self._batches.clear()
        self._sent.clear()
