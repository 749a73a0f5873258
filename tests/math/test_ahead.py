"""Formulas that a worker sets ahead of need are those that the build itself would set."""

import contextlib
import multiprocessing
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from books import write_book
from jopan.build import opened
from jopan.math import ahead
from jopan.services import Services

TEXT = r"""# 장

$\RR^2$와 $\text{한글} 5%$, $\nosuch$

$\newcommand{\half}{\frac12}$ $\half$

$$ x = \ref{eq-a} $$ {#eq-a}
"""


@pytest.mark.parametrize("output", ["pdf", "html"])
def test_with_a_worker_without_one_and_with_one_that_dies(tmp_path, monkeypatch, output):
    write_book(tmp_path, TEXT, config=r"macros: {RR: '\mathbb{Q}'}")

    def typeset(least, meanwhile=lambda worker: None):
        monkeypatch.setattr(ahead, "WORTH_A_WORKER", least)
        shutil.rmtree(tmp_path / ".cache", ignore_errors=True)
        others = set(multiprocessing.active_children())
        with contextlib.closing(Services()) as services, opened(tmp_path, True, services) as build:
            book = build.load_book(output=output)
            workers = set(multiprocessing.active_children()) - others
            for worker in workers:
                meanwhile(worker)
            math = build.typesetter(book.config)
            formulas = math.lay_out(book) if output == "pdf" else math.mark_up(book)
            return bool(workers), formulas, build.report.diagnostics

    had_workers, *alone = typeset(1000)
    assert (had_workers, [item.line for item in alone[1] if item.severity == "error"]) == (
        False,
        [3],
    )
    assert typeset(1) == (True, *alone)
    assert typeset(1, lambda worker: worker.kill()) == (True, *alone)


def test_what_the_build_waits_for_goes_before_the_forecast(monkeypatch):
    done, asked = [], threading.Event()

    def typeset(_, formulas):
        done.extend(formulas)
        return formulas

    def submit(*call):
        future = thread.submit(typeset, *call)
        future.add_done_callback(lambda _: future.cancelled() and asked.set())
        return future

    thread, queue = ThreadPoolExecutor(1), ahead.Ahead()
    thread.submit(asked.wait, 5).add_done_callback(lambda _: asked.set())  # The worker is busy.
    monkeypatch.setattr(queue, "_workers", SimpleNamespace(submit=submit))
    queue.send("forecast", (), ["a", "b"])
    queue.send("title", (), ["c"])
    assert list(queue.results("title")) == [("c", "c")]
    assert list(queue.results("forecast")) == [("a", "a"), ("b", "b")]
    assert done == ["c", "a", "b"]
