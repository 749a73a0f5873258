"""`jopan serve`: builds the site on every change and updates the browsers that show it."""

import contextlib
import gc
import signal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from jopan import compute
from jopan.base import schema
from jopan.base.diagnostics import BookError, Diagnostic, Report, UsageError, show
from jopan.base.edition import PLAIN, Edition
from jopan.base.files import CONFIG_FILES, THEME, Content, path_digest
from jopan.base.memory import Memory
from jopan.base.progress import Interrupted
from jopan.base.sources import walk_notes
from jopan.build import Project, opened
from jopan.cli.serve.renames import renamed_pages
from jopan.cli.serve.server import Server
from jopan.cli.serve.watch import interrupting, wait_for_change
from jopan.model.book import Book
from jopan.outputs import print as printing
from jopan.outputs.ledger.unrecorded import site_files
from jopan.outputs.site.build import Site
from jopan.outputs.site.printed import Printed
from jopan.services import Services

GRACE_SECONDS = 0.5  # Scripts run this long before a save may stop them.


def serve(root: Path, execute: bool, edition: Edition, port: int, pdf: bool) -> None:
    root = root.resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that helpers are stopped too.
    with Server(port) as server, contextlib.closing(Services()) as services:
        if pdf:
            services.workers(printing.WORKER).start(1)
        preview = Preview(root, execute, server, services, pdf, edition)
        print(f"building the preview for {server.url}", file=sys.stderr)
        is_frozen = False
        while True:
            with contextlib.suppress(Interrupted):
                preview.build()
                if preview.titles and not is_frozen:
                    gc.freeze()  # Most of the first site stays, so collections may pass it by.
                    is_frozen = True
                if execute and any(map(_is_code, preview.digests)):
                    services.expect_scripts()
                wait_for_change(root, preview.digests)


class Preview:
    def __init__(
        self,
        root: Path,
        execute: bool,
        server: Server,
        services: Services,
        pdf: bool = False,
        edition: Edition = PLAIN,
    ) -> None:
        self.root, self.execute, self.pdf, self.edition = root, execute, pdf, edition
        self.server, self.services = server, services
        self.memory, self.memory_without_drafts = Memory(), Memory()
        self.digests: dict[str, str] = {}  # What the last build read.
        self.titles: dict[str, str] = {}  # Of the chapters on show, by file.
        self.printed: Printed | None = None  # What the site on show offers of the PDF.
        self.grace = GRACE_SECONDS
        self.failed = self.has_reported = False
        self.shown: list[Diagnostic] = []
        name = "templates/words/en.yaml"  # Until the book's own are known.
        text = (THEME / name).read_text("utf-8")
        server.use_words(schema.load(dict[str, str], text, name, Report()) or {})

    def build(self) -> None:
        """Build once. Raises Interrupted if a save has made the build pointless."""
        gc.disable()  # Collecting can wait until the browser has its page.
        self.server.show_busy(True)
        before = self.digests
        self.digests = {file: path_digest(self.root / file) for file in CONFIG_FILES}
        try:
            self.shown = self._report(self._diagnosed(modules=[*filter(_is_code, before)]))
        except Interrupted:
            self.digests = before | self.digests
            raise
        finally:
            gc.enable()
        had_failed, self.failed = self.failed, any(item.severity == "error" for item in self.shown)
        if had_failed and not self.failed:
            print("no errors now", file=sys.stderr)
        if self.failed:
            # It stopped early. The cure may lie in a file that it did not reach, or in a new one.
            folders = (folder for folder, _ in walk_notes(self.root))
            unread = {*before, *folders} - self.digests.keys()
            self.digests |= {file: path_digest(self.root / file) for file in unread}
        self.server.show_busy(False)
        gc.collect()

    def _diagnosed(self, modules: list[str]) -> list[Diagnostic]:
        try:
            with opened(self.root, self.execute, self.services, self.edition) as project:
                self._make_outputs(project, *self._load(project, modules))
            return project.report.diagnostics
        except BookError as error:
            return error.diagnostics
        except UsageError as error:  # The edition is not in book.yaml, or no longer.
            return [Diagnostic("error", "jopan", 0, str(error))]
        except OSError as error:  # A full disk, or a file that went away while it was read.
            return [Diagnostic("error", str(error.filename or "out"), 0, str(error))]
        except Exception as error:  # A fault of the engine should not end the author's preview.
            return [Diagnostic("error", "jopan", 0, repr(error), detail=traceback.format_exc())]

    def _load(self, project: Project, modules: list[str]) -> tuple[Book, Book]:
        """Return the book for the browser, and for out/, which may be published and has no drafts.

        `modules` are those that scripts read last time: a running script has not yet named its own.
        """
        sources = project.sources
        known: dict[str, str] = {}

        def authors_own() -> dict[str, str]:
            """Not data, which a script may be writing."""
            known.update({f: path_digest(self.root / f) for f in modules if f not in known})
            read = sources.digests.copy().items()
            return known | {f: was for f, was in read if _is_code(f) or f in sources.texts}

        try:
            with interrupting(self.root, authors_own, self.grace):
                book = project.load_book(with_drafts=True, output="html")
                public = project.load_book() if book.has_drafts else book
        except Interrupted:
            self.services.stop_workers(compute.WORKER)
            self.grace *= 2  # So a slow script ends at last, even if it writes such a file itself.
            raise
        finally:
            self.digests |= sources.digests
        self.grace = GRACE_SECONDS
        return book, public

    def _make_outputs(self, project: Project, book: Book, public: Book) -> None:
        if not self.pdf:
            self._publish(project, book, public)
            return
        from jopan.outputs.print.build import begin_pdf, build_pdf

        begun = None
        if self.titles and not project.report.has_errors:  # The first page should not wait.
            ahead = project.branch()
            ahead.report = Report()  # The build itself finds any fault again, after the site.
            with contextlib.suppress(BookError):
                begun = begin_pdf(ahead.workshop(public), public)
        with self._branch(project) as branch:
            # With the last page ranges, so that they do not blink. out/html waits for the new.
            self._show(branch, book, self.printed)
        self.shown += self._report(project.report.diagnostics)
        inputs = {file: was for file, was in self.digests.items() if not file.startswith("out/")}
        with interrupting(self.root, lambda: inputs):
            with self._branch(project) as branch:
                build_pdf(branch.workshop(public), public, begun)
            self._publish(project, book, public)
        print(f"{self.edition.folder.as_posix()}/book.pdf is up to date", file=sys.stderr)

    def _publish(self, project: Project, book: Book, public: Book) -> None:
        """Show the site, and write it."""
        with self._branch(project) as branch:
            site, files = self._show(branch, book)
            if public is not book:
                site = Site(branch.workshop(public), public, False, self.memory_without_drafts)
                files = site.files()
            site.write(files)
            branch.settle(public, branch.out / "html")

    def _show(
        self, project: Project, book: Book, printed: Printed | None = None
    ) -> tuple[Site, dict[str, Content]]:
        site = Site(project.workshop(book), book, False, self.memory, printed)
        titles = {f"{c.slug}.html": book.plain(c.title) for c in book.chapters}
        if not (renamed := renamed_pages(self.titles, titles)):
            self.server.show_pages(site.page)
        files = site.files()
        self.server.use_words(book.words)
        self.server.show_site(files, self.memory.settings, renamed)
        self.titles, self.printed = titles, site.printed
        return site, files

    @contextlib.contextmanager
    def _branch(self, project: Project) -> Iterator[Project]:
        branch = project.branch()
        try:
            yield branch
        finally:
            self.digests |= branch.sources.digests

    def _report(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        """Show what is new among the diagnostics, and return them all."""
        errors = [str(item) for item in diagnostics if item.severity == "error"]
        if not (self.titles or self.has_reported):
            folder = self.root / self.edition.folder / "html"
            last = {p.relative_to(folder).as_posix(): p.read_bytes() for p in site_files(folder)}
            self.server.show_site(last)
        self.server.show_errors(errors)
        show(item for item in diagnostics if item not in self.shown)
        if not self.has_reported:
            print(self.server.url, flush=True)
        self.has_reported = True
        return diagnostics


def _is_code(file: str) -> bool:
    return file.endswith(".py")
