"""Worker processes, for scripts and for page layout."""

import atexit
import contextlib
import gc
import importlib
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing import resource_tracker
from typing import Any

POLL_SECONDS = 0.1  # How often a silent worker is checked. Its reply is seen at once.
STOP_SECONDS = 3  # For a worker to end its own children, before it is killed.
MOST_WORKERS = 8
CAN_FORK = sys.platform == "linux"  # Windows has no fork, and macOS's libraries crash after one.
# Workers inherit these. One thread each, a fixed hash order and UTF-8 make results repeatable.
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    # glibc would hand each large array back to the system, and fault in new pages for the next.
    "MALLOC_MMAP_THRESHOLD_": str(16 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(32 * 2**20),
}


class WorkerDied(Exception):
    pass


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min(MOST_WORKERS, len(affinity(0)) if affinity else os.cpu_count() or 1)


class _Worker:
    def __init__(self, module: str) -> None:
        # Spawned on every system: forking a process that has run V8 or threads is not safe.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.has_worked = False
        self.process = context.Process(target=_serve, args=(module, theirs))
        with _interrupts_blocked(), theirs:
            self.process.start()

    def rehearse(self, call: tuple[str, tuple[Any, ...]]) -> None:
        if not self.has_worked:
            self.has_worked = True
            with contextlib.suppress(OSError):
                self._pipe.send((*call, False))

    def takes(self, call: tuple[str, tuple[Any, ...]]) -> bool:
        """Hand over a call, and wait until it begins. It never does if the process has died."""
        self.has_worked = True
        try:
            self._pipe.send((*call, True))
            self.reply(None)
        except (OSError, WorkerDied):
            return False
        return True

    def reply(self, timeout: float | None) -> Any:
        deadline = time.monotonic() + (timeout or math.inf)
        with contextlib.suppress(EOFError, OSError):
            while not self._pipe.poll(POLL_SECONDS):
                # A process that it started may hold the pipe open after it has died.
                if not self.process.is_alive() or time.monotonic() >= deadline:
                    break
            else:
                return self._pipe.recv()
        is_late = time.monotonic() >= deadline
        self.stop(grace=0 if is_late else POLL_SECONDS)
        raise TimeoutError if is_late else WorkerDied(f"exit status {self.process.exitcode}")

    def stop(self, grace: float = 0) -> None:
        """End the process, unless it does so by itself within `grace` seconds."""
        self.process.join(grace)
        self.process.terminate()
        self.process.join(STOP_SECONDS)
        self.process.kill()
        self.process.join()


class Workers:
    """A pool that starts a process only when all others are busy, up to one for each core.

    Its functions are named by module, so that only the workers pay for the import.
    """

    def __init__(self, module: str, reuse: bool = True, most: int = MOST_WORKERS) -> None:
        """Without `reuse`, a process takes one call, and its successor starts as it ends."""
        os.environ.update(ENVIRONMENT)
        self._module, self._reuse = module, reuse
        self._threads = ThreadPoolExecutor(min(most, cores()))  # Each waits on one process.
        self._workers: set[_Worker] = set()
        self._idle: list[_Worker] = []
        self._by_topic: dict[str, _Worker] = {}
        self._closed = False
        self._lock = threading.Lock()
        atexit.register(self.close)  # Python would wait for them, and they for Python.

    def start(self, count: int) -> None:
        """Start processes ahead of need, so that they import while the caller goes on."""
        while len(self._workers) < min(count, cores()):
            self._idle.insert(0, self._spawn())

    def _spawn(self) -> _Worker:
        with self._lock:
            if self._closed:
                raise WorkerDied("the build has ended")
            self._workers.add(worker := _Worker(self._module))
            return worker

    def rehearse(self, function: str, *args: Any) -> None:
        """Have each new process make a call only to fill its caches. It still counts as idle."""
        with self._lock:
            for worker in self._idle:
                worker.rehearse((function, args))

    def submit(
        self, function: str, *args: Any, timeout: float | None = None, topic: str = ""
    ) -> "Future[Any]":
        """Schedule a call. Its future may raise TimeoutError or WorkerDied.

        The process that last had a `topic` may remember it, and so takes the call if it is idle.
        """
        return self._threads.submit(self._run, (function, args), timeout, topic)

    def _idle_for(self, topic: str) -> _Worker | None:
        with self._lock:
            if (worker := self._by_topic.get(topic)) in self._idle:
                self._idle.remove(worker)
                return worker
            return self._idle.pop() if self._idle else None

    def _run(self, call: tuple[str, tuple[Any, ...]], timeout: float | None, topic: str) -> Any:
        idle = self._idle_for(topic)
        worker = idle or self._spawn()
        if topic:
            self._by_topic[topic] = worker
        if not worker.takes(call):
            self._retire(worker)
            if not idle:
                raise WorkerDied("it was killed")
            return self._run(call, timeout, topic)
        try:
            result, error = worker.reply(timeout)
        except BaseException:
            self._retire(worker)
            raise
        if not self._reuse:
            self._retire(worker)
            worker = self._spawn()
        self._idle.append(worker)
        if error:
            raise error
        return result

    def _retire(self, worker: _Worker) -> None:
        worker.stop()
        with self._lock:
            self._workers.discard(worker)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self._lock:
            self._closed, workers = True, list(self._workers)
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:  # Together, since each takes a moment.
            worker.process.terminate()
        for worker in workers:
            worker.stop(grace=STOP_SECONDS)


@contextlib.contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A process that starts now inherits this, so Ctrl-C cannot reach it while Python loads."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows.
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(module: str, pipe: Any) -> None:
    """In a worker: answer a call twice, as it begins and as it ends."""
    _start(module)
    with contextlib.suppress(EOFError, OSError):  # The parent has gone.
        while True:
            function, args, is_awaited = pipe.recv()
            if is_awaited:
                pipe.send(None)
                pipe.send(_call(module, function, args))
            else:
                _call(module, function, args)


def _start(module: str) -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops the pool.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    gc.disable()  # Imports make little garbage, and looking for it takes a third of a short life.
    with contextlib.suppress(Exception):  # The first call tries again, and reports the failure.
        importlib.import_module(module)
    gc.freeze()
    gc.enable()


def _call(module: str, function: str, args: tuple[Any, ...]) -> tuple[Any, BaseException | None]:
    try:
        return getattr(importlib.import_module(module), function)(*args), None
    except BaseException as error:
        error.add_note(f"In a worker: {traceback.format_exc()}")  # A traceback is not pickled.
        return None, error
