"""Gives each job a process of its own, so that no result depends on what ran before it.

Where forking is safe, a worker runs no job itself: it forks a copy, with the libraries loaded.
Elsewhere it runs one job, and is replaced.
"""

import contextlib
import gc
import importlib
import multiprocessing
import os
import re
import signal
import sys
import time
from multiprocessing.connection import Connection, wait
from pathlib import Path

import msgspec

from jopan.base.workers import CAN_FORK, WorkerDied
from jopan.compute.execute import run
from jopan.compute.new_modules import mark_start, new_modules
from jopan.compute.tracking import is_library
from jopan.compute.unseen import opaque_extensions
from jopan.compute.warming import compile_ahead, warm_up
from jopan.model.results import Computed, Job, Outcome

# Slow to import, and importing them changes nothing else. Once a job has, the worker does too.
_PRELOADED = re.compile(r"matplotlib\.pyplot|(?:scipy|sklearn)\.(?!experimental|conftest)[a-z]\w*")
_wanted: list[str] = []
_own_modules: dict[Path, bytes] = {}  # That the last job imported.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # Python's 700 is less than one pair of axes.
_EXIT_SECONDS = 1  # For a job's process to clean up after itself.


def run_once(root: Path, job: Job, kept: Computed | None = None) -> bytes:
    return msgspec.msgpack.encode(_run_quietly(root, job, kept))


def _run_quietly(root: Path, job: Job, kept: Computed | None) -> Outcome:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    for stream in (1, 2):  # A process that the job leaves behind must not hold our output open.
        os.dup2(sys.stdout.fileno(), stream)
    started = time.monotonic()
    outcome = run(root, job, kept=kept)
    outcome.seconds = time.monotonic() - started
    for child in multiprocessing.active_children():  # joblib's would idle for five minutes.
        child.terminate()
    return outcome


def run_forked(root: Path, job: Job, kept: Computed | None = None) -> bytes:
    while _wanted:
        with contextlib.suppress(Exception):  # A job that needs it will report the failure.
            importlib.import_module(_wanted.pop())
    compile_ahead(_own_modules)
    _own_modules.clear()
    mark_start()  # Here too, or the copy would count one module more, and look again.
    opaque_extensions()  # So that the copy need not look at every module.
    gc.freeze()  # A collection in the copy would touch, and so copy, all of the memory.
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_run_copy, args=(root, job, kept, sender))
    child.start()
    sender.close()

    def stop(*_: object) -> None:
        child.kill()
        _end_group(child.pid)
        os._exit(1)

    signal.signal(signal.SIGTERM, stop)
    try:
        # A process that the job started may hold the pipe open after the job's own has died.
        while not wait([receiver], _EXIT_SECONDS) and child.is_alive():
            pass
        with contextlib.suppress(EOFError):
            if receiver.poll():
                encoded, imported, own = receiver.recv()
                _own_modules.update(own)
                _wanted.extend(imported)
                return bytes(encoded)
    finally:
        receiver.close()
        child.join(_EXIT_SECONDS)
        child.kill()
        _end_group(child.pid)
        child.join()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
    raise WorkerDied(f"exit status {child.exitcode}")


def _run_copy(root: Path, job: Job, kept: Computed | None, sender: Connection) -> None:
    os.setpgid(0, 0)
    outcome = _run_quietly(root, job, kept)
    imported = [
        name
        for name in new_modules()
        if _PRELOADED.fullmatch(name)
        and is_library(getattr(sys.modules[name], "__file__", None) or "", root)
    ]
    own = {root / file: source for file, source in outcome.code.items() if file != job.file}
    sender.send((msgspec.msgpack.encode(outcome), sorted(imported), own))


def _end_group(leader: int | None) -> None:
    """Not SIGKILL: the process that frees joblib's shared memory must outlive the others."""
    if leader:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(leader, signal.SIGTERM)


if CAN_FORK:  # For a single job, it would cost more than it saves.
    warm_up()  # Only a worker imports this, often before it has a job.
