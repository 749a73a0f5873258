"""One build of one book: the stages, in order. Nothing below this module sees the whole project."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from jopan.base.cache import Cache
from jopan.base.diagnostics import BookError, Report, show
from jopan.base.edition import PLAIN, Edition
from jopan.base.files import digest
from jopan.base.lock import locked
from jopan.base.own_fonts import NO_FONTS
from jopan.base.rereading import unless_read
from jopan.base.sources import Sources
from jopan.compute.runner import Runner
from jopan.math.typeset import Typesetter
from jopan.model.book import Book
from jopan.model.config import Config, Editions
from jopan.model.handout import Order
from jopan.model.manuscript import Manuscript
from jopan.model.nodes import Lab, Output
from jopan.model.results import Results
from jopan.outputs.html.theme import Theme
from jopan.outputs.ledger import Ledger
from jopan.outputs.print import WORKER
from jopan.outputs.workshop import Workshop
from jopan.read.config import read_config
from jopan.read.fonts import read_fonts
from jopan.read.manuscript import Look, read_manuscript, with_book
from jopan.read.printed import with_printed
from jopan.resolve import resolve
from jopan.resolve.texts import texts_of, with_texts
from jopan.services import Services

if TYPE_CHECKING:
    from jopan.outputs.print.sides.pagination import Pagination


class Project:
    def __init__(
        self, root: Path, services: Services, execute: bool = True, edition: Edition = PLAIN
    ) -> None:
        """`execute` says whether the author's scripts and labs may run."""
        self.services, self.execute, self.edition = services, execute, edition
        self.sources = Sources(root)
        self.root = self.sources.root
        self.out = self.root / edition.folder
        self.cache = Cache(self.root, services.memory)
        self.report = Report()
        self.theme = Theme(self.sources)
        self.ledger = Ledger(self.sources)
        self.fonts = NO_FONTS  # The book's own, once its settings are read.

    def load_book(self, with_drafts: bool = False, output: Output | None = None) -> Book:
        """Return the resolved book. It may have errors: an output typesets the math, so that those
        errors come in the same run, and then calls `report.stop_on_errors()`.

        `with_drafts` shows what is marked `.draft`, as a draft always does. If the `output` that
        will follow is named, its formulas may be typeset meanwhile.
        """
        editions, manuscript, results, math = self._read_and_compute(output)
        if results.changed_sources:
            self.report = Report()  # What was missing may be there now.
            editions, manuscript, results, math = self._read_and_compute(output)
        self.ledger.complete = results.jobs.keys() <= results.outcomes.keys()
        manuscript = self._with_printed(manuscript, results)
        editions = replace(editions, drafts=with_drafts or self.edition.draft)
        book = resolve(manuscript, results, math, self.report, editions, self.cache.memory)
        if output == "pdf" and math.is_first:  # They can load while we wait for the formulas.
            self.services.workers(WORKER).start(len(book.chapters))
        return book

    def _with_printed(self, manuscript: Manuscript, results: Results) -> Manuscript:
        book = manuscript.book
        if not any(lab.prints_markdown for lab in book.find(Lab)):
            return manuscript
        kinds = book.words.box_kinds
        texts = [with_printed(text, results, kinds, self.report) for text in texts_of(book)]
        return with_book(manuscript, with_texts(book, texts), self.sources, self.cache, self.report)

    def _read_and_compute(
        self, output: Output | None
    ) -> tuple[Editions, Manuscript, Results, Typesetter]:
        read = partial(read_config, self.sources, self.report, self.edition.name)
        key = ("settings", self.edition.name)
        editions, file = unless_read(key, read, self.sources, self.cache.memory, self.report)
        if self.edition.draft:
            self.report.stop_on_errors()  # A setting that is lost may have withheld something.
            self.report.goes_on = True
        config = editions.config
        self.report.forgives = config.is_imported
        words = self.theme.words(config, file, self.report)
        self.report.accept(self.theme.own_names())
        self.fonts = read_fonts(self.sources, self.cache, self.report, config, file)
        settings = (str(self.root), self.sources.digest(file), repr(editions), repr(words))
        sheets = self.theme.own_sheets()
        self.cache.memory.begin(digest(*settings, self.fonts.key, *sheets))
        look = Look(self.fonts, self.theme.pictures_named(), sheets)
        math = self.typesetter(config)
        if output:
            math.prepare(output, with_symbols=bool(config.notation))
        manuscript = read_manuscript(
            self.sources, self.cache, self.report, editions, file, words, look, math.expect_typed
        )
        if output == "pdf":
            from jopan.outputs.print.build import warm_up

            warm_up(self.workshop(manuscript.book), manuscript.book)
        return editions, manuscript, self.runner(config).compute(manuscript), math

    def branch(self) -> "Project":
        """Return a build that goes on from here, for one of several outputs of the same Book.

        It records its further reads apart, so that no output seems to depend on another's files.
        """
        branch = Project(self.root, self.services, self.execute, self.edition)
        branch.cache, branch.report = self.cache, self.report
        branch.sources.digests |= self.sources.digests
        branch.sources.results |= self.sources.results
        branch.sources.texts |= self.sources.texts
        branch.ledger.complete = self.ledger.complete
        return branch

    def build_pdf(self) -> list[Path]:
        """Write out/book.pdf and out/pages.json, and return them."""
        from jopan.outputs.print.build import build_pdf

        book = self.load_book(output="pdf")
        written = build_pdf(self.workshop(book), book)
        self.settle(book, self.out / "book.pdf")
        self._mention_missing_handouts(book)
        return written

    def build_handouts(self, order: Order, output: Path | None = None) -> dict[Path, "Pagination"]:
        """Write out/handout-….pdf, or else `output`. Return each file with its pages."""
        book = self.load_book(output="pdf")
        written = self._write_handouts(book, [order], output)
        self.settle(book, *(path for path in written if path.is_relative_to(self.root)))
        return written

    def _write_handouts(
        self, book: Book, orders: list[Order], output: Path | None = None
    ) -> dict[Path, "Pagination"]:
        from jopan.outputs.print.handouts import build_handouts
        from jopan.resolve.handout import make_handouts

        workshop = self.workshop(book)
        formulas = workshop.typesetter.lay_out(book)
        self.report.stop_on_errors()
        handouts = [each for order in orders for each in make_handouts(book, order)]
        return build_handouts(workshop, handouts, formulas, output)

    def build_site(self, single_file: bool = False) -> list[Path]:
        """Write out/html, or else out/book.html. Return the files written."""
        from jopan.outputs.site.build import build_site

        book = self.load_book(output="html")
        if book.lectures and not (single_file or self.edition.draft):
            self.branch()._add_handouts(book)
        written = build_site(self.workshop(book), book, single_file)
        self.settle(book, self.out / ("book.html" if single_file else "html"))
        self._mention_missing_handouts(book)
        return written

    def _add_handouts(self, book: Book) -> None:
        """Where print is in use, make the lectures' handouts for the site to offer.

        One that is there and current stays, since the author may have titled or annotated it.
        """
        if not self.ledger.is_current(self.out / "book.pdf"):
            return
        self.ledger.sweep(self.out, sparing=[self.out / "html"])
        if missing := _lectures_without_handout(book, self.out):
            self.report = Report()  # `jopan book` has shown print's warnings.
            self._write_handouts(book, [Order(name) for name in missing])

    def _mention_missing_handouts(self, book: Book) -> None:
        """A site that offers the PDF is about to be published, and should have those too."""
        site = self.out / "html"
        if not (book.lectures and (site / "pdf" / "book.pdf").exists()):
            return
        if names := _lectures_without_handout(book, site / "pdf"):
            hint = '"jopan handout lectures", with the same options, adds them'
            where = self.ledger.name(site)
            print(f"{where} offers no handout for {', '.join(names)} ({hint})", file=sys.stderr)

    def settle(self, book: Book, *fresh: Path) -> None:
        """Having written the outputs `fresh`, leave no other that is out of date.

        Each is removed, so that an edit never waits for an output that was not asked for. Only a
        site of this very text is rebuilt, to offer the PDF or the handout that is new.
        """
        site = self.out / "html"
        # A draft may have errors, and so leaves the last good outputs alone.
        scope = self.out if self.edition.draft else self.root / "out"
        self.ledger.sweep(scope, sparing=[*fresh, site])
        if site in fresh or not self.ledger.is_outdated(site):
            return
        if not self.ledger.has_current_sources(site):
            self.ledger.remove(site, 'it was out of date; "jopan html" builds it again')
            return
        from jopan.outputs.site.build import build_site

        report = Report()  # Its faults are not those of the output that was asked for.
        workshop = replace(self.workshop(book), report=report)
        try:
            build_site(workshop, book)
        except BookError as error:
            show(error.diagnostics)
            self.ledger.remove(site, "it was out of date, and cannot be rebuilt")
        else:
            name = site.relative_to(self.root).as_posix()
            print(f"rebuilt {name}: it was out of date", file=sys.stderr)

    def runner(self, config: Config) -> Runner:
        workers = self.services.workers if self.execute else None
        return Runner(self.sources, self.cache, self.report, workers, config.timeout)

    def typesetter(self, config: Config) -> Typesetter:
        return Typesetter(self.services.math, self.cache, self.report, config.macros, self.fonts)

    def workshop(self, book: Book) -> Workshop:
        return Workshop(
            self.out,
            self.theme,
            self.typesetter(book.config),
            self.services.workers,
            self.sources,
            self.cache,
            self.report,
            self.edition,
            self.ledger,
        )


def _lectures_without_handout(book: Book, folder: Path) -> list[str]:
    from jopan.outputs.print.excerpts.ranges import handout_file
    from jopan.resolve.handout.selection import handout_names

    return [name for name in handout_names(book) if not (folder / handout_file(name)).exists()]


@contextlib.contextmanager
def opened(
    root: Path, execute: bool = True, services: Services | None = None, edition: Edition = PLAIN
) -> Iterator[Project]:
    """Start a build, waiting for any other build of the same book to finish."""
    with contextlib.ExitStack() as stack:
        services = services or stack.enter_context(contextlib.closing(Services()))
        project = Project(root, services, execute, edition)
        stack.enter_context(locked(project.root))
        yield project
        project.cache.trim()
