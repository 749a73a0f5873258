"""Book to PDF: lay out each unit, in parallel and from the cache, and then bind them."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

import msgspec

from jopan.base.diagnostics import BookError, Diagnostic, Report
from jopan.base.progress import finishing, stop_if_interrupted
from jopan.base.workers import WorkerDied
from jopan.math.formula import Formula
from jopan.math.typeset import Request
from jopan.model.book import Book
from jopan.outputs.print import WORKER
from jopan.outputs.print.html.folio_lists import ListLines, LongLists
from jopan.outputs.print.html.units import (
    EncodedUnit,
    UnitPlan,
    UnitRenderer,
    by_urgency,
    plan_units,
    sample_unit,
)
from jopan.outputs.print.sides.model import LaidOut
from jopan.outputs.print.sides.pagination import Pagination
from jopan.outputs.workshop import Workshop

Begun = dict[str, Future[bytes]]  # Layouts that workers already have in hand, by their keys.


def warm_up(workshop: Workshop, book: Book) -> None:
    """Have a new worker parse the styles and shape some text, while the book is being resolved."""
    with contextlib.suppress(BookError):  # The build itself finds any fault again.
        sample = sample_unit(replace(workshop, report=Report()), book)
        workshop.workers(WORKER).rehearse("lay_out", sample, book.fonts)


def begin_pdf(workshop: Workshop, book: Book) -> Begun:
    """Send the chapter just saved to a worker, for a `build_pdf` that follows other work."""
    layouts = book_layouts(workshop, book, most=1)
    return {rendered.key: future for future, (_, rendered) in layouts.running.items()}


def build_pdf(workshop: Workshop, book: Book, begun: Begun | None = None) -> list[Path]:
    pagination, pdf = bound(book_layouts(workshop, book, begun))
    ranges = msgspec.json.format(msgspec.json.encode(pagination.ranges())) + b"\n"
    outputs = {workshop.out / "book.pdf": pdf, workshop.out / "pages.json": ranges}
    return workshop.ledger.write(workshop.out / "book.pdf", outputs)


def book_layouts(
    workshop: Workshop, book: Book, begun: Begun | None = None, most: int | None = None
) -> "Layouts":
    formulas = workshop.typesetter.lay_out(book)
    workshop.report.stop_on_errors()
    return Layouts(workshop, book, plan_units(book), formulas, begun, most)


def bound(layouts: "Layouts") -> tuple[Pagination, bytes]:
    workshop, book = layouts.workshop, layouts.book
    # The workers are busy now. Meanwhile, load pikepdf and take in what is ready.
    from jopan.outputs.print.pdf.binding import bind
    from jopan.outputs.print.pdf.forms import Forms

    forms = Forms(workshop, book)
    for slug, laid_out in layouts.as_finished():
        stop_if_interrupted()
        forms.add_unit(slug, laid_out)
    pagination = layouts.paginate()
    workshop.report.extend(pagination.diagnostics(serious_only=True))
    workshop.report.stop_on_errors()
    stop_if_interrupted()
    return pagination, bind(pagination, forms)


class Layouts:
    """Starts laying out every unit that the cache does not have, or the `most` urgent."""

    def __init__(
        self,
        workshop: Workshop,
        book: Book,
        plans: list[UnitPlan],
        formulas: dict[Request, Formula],
        begun: Begun | None = None,
        most: int | None = None,
    ) -> None:
        self.workshop, self.book, self.plans = workshop, book, plans
        self.finished: dict[str, LaidOut] = {}
        self.running: dict[Future[bytes], tuple[UnitPlan, EncodedUnit]] = {}
        self._begun = dict(begun or {})
        self._just_saved = most is not None  # Its worker then keeps it for the next save.
        self._renderer = UnitRenderer(workshop, book, formulas, self.plans)
        self._long_lists = LongLists(book)
        self._index: UnitPlan | None = None  # While it waits for the pages of its terms.
        for plan in by_urgency(workshop.sources.root, book, self.plans)[:most]:
            stop_if_interrupted()
            if plan.template == "index":
                self._index = plan
            else:
                self._start(plan, {})
            self._start_index_once_counted()

    def _start_index_once_counted(self) -> None:
        if self._index and self._long_lists.are_counted():
            self._start_index()

    def _start_index(self) -> None:
        if plan := self._index:
            self._index = None
            self._start(plan, self._long_lists.lines())

    def _start(self, plan: UnitPlan, list_lines: ListLines) -> None:
        rendered = self._renderer.render(plan, list_lines)
        if kept := self.workshop.cache.held(rendered.key, LaidOut):
            self._finish(plan, rendered, kept)
        elif rendered.key in self._begun:
            self.running[self._begun.pop(rendered.key)] = (plan, rendered)
        else:
            workers = self.workshop.workers(WORKER)
            sent = rendered.unit, self.book.fonts, self._just_saved
            future = workers.submit("lay_out", *sent, topic=plan.slug)
            self.running[future] = (plan, rendered)

    def _finish(self, plan: UnitPlan, rendered: EncodedUnit, laid_out: LaidOut) -> None:
        self.finished[plan.slug] = rendered.origins.restored(laid_out)
        self._long_lists.add_unit(plan.slug, laid_out)

    def as_finished(self) -> Iterator[tuple[str, LaidOut]]:
        given = 0
        for _ in self._waiting():
            yield from list(self.finished.items())[given:]
            given = len(self.finished)

    def _waiting(self) -> Iterator[None]:
        """Pause whenever more units may have finished, until all have."""
        while self.running or self._index:
            yield
            for future in finishing("laying out", list(self.running)):
                self._collect(future)
                self._start_index_once_counted()
                yield
            self._start_index()  # A use that is on no side leaves it waiting to the end.
        yield

    def _collect(self, future: Future[bytes]) -> None:
        plan, rendered = self.running.pop(future)
        try:
            laid_out = msgspec.msgpack.decode(future.result(), type=LaidOut)
        except WorkerDied as error:
            file = plan.chapter.file if plan.chapter else self.book.file
            message = f"the process that laid out {plan.title} died: {error}"
            raise BookError([Diagnostic("error", file, 0, message, "build again")]) from error
        self.workshop.cache.put(rendered.key, laid_out)
        self._finish(plan, rendered, laid_out)

    def paginate(self) -> Pagination:
        finished = dict(self.as_finished())
        return Pagination(self.book, [(plan, finished[plan.slug]) for plan in self.plans])
