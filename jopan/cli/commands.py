"""What each command does. Imports are local, so that a command loads only what it needs."""

import contextlib
import gc
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from jopan.base import stamp
from jopan.base.diagnostics import BookError, UsageError, show
from jopan.base.edition import Edition
from jopan.base.files import CONFIG_FILES, path_digest
from jopan.outputs.print import WORKER

if TYPE_CHECKING:
    from jopan.build import Project
    from jopan.model.handout import Order
    from jopan.outputs.ledger import Ledger
    from jopan.outputs.print.excerpts.ranges import Ranges

# An item that names no chapter: a lecture, a section's number or an exercise.
_OF_HANDOUT = r"(^|,)\s*@?(([Ll]\d+|\d+강|lectures)\s*($|[-–~,])|(\d+|[A-Z])\.\d|exr-)"


def require_book(root: Path) -> None:
    if not any((root / name).is_file() for name in CONFIG_FILES):
        raise UsageError(f'{root} has no content/book.yaml (start a book with "jopan new {root}")')


def build(
    root: Path,
    execute: bool,
    edition: Edition,
    goal: str,
    make: Callable[["Project"], list[Path]],
    always: bool = False,
) -> None:
    """Make a goal unless it is up to date. `make` returns the files that it wrote."""
    require_book(root)
    stamped = execute and not always  # A build that skipped scripts is never up to date.
    if stamped and (known := stamp.current(root, edition.goal(goal))):
        show(known.warnings)
        return
    from jopan.services import Services

    gc.disable()  # A build makes many objects and little garbage, and then the process ends.
    with contextlib.closing(Services()) as services:
        if stamped and stamp.has_edited_code(root, edition.goal(goal)):
            services.expect_scripts()
        if stamped and not stamp.exists(root, edition.goal(goal)):
            services.math.ahead.start()
        if goal in ("book", "check", "handout"):  # A worker imports WeasyPrint while we read.
            services.workers(WORKER).start(1)
        from jopan.build import opened

        with opened(root, execute, services, edition) as project:
            written = make(project)
            if project.report.has_errors:  # A draft has gone on past them.
                print(f"wrote a draft with errors to {root / edition.folder}", file=sys.stderr)
                raise BookError(project.report.diagnostics)
            files = {p.relative_to(project.root).as_posix(): path_digest(p) for p in written}
            sources = project.sources
            result = stamp.Stamp(sources.digests | files, project.report.diagnostics, sources.facts)
            if stamped:
                stamp.record(project.cache, edition.goal(goal), result)
    gc.freeze()  # Nor does Python look for garbage on its way out.
    show(result.warnings)


def _build_book(root: Path, execute: bool, edition: Edition) -> Path:
    build(root, execute, edition, "book", lambda project: project.build_pdf())
    return root / edition.folder / "book.pdf"


@contextlib.contextmanager
def _ledger(root: Path) -> Iterator["Ledger"]:
    """Open the record of outputs, to write one that is cut from the finished PDF."""
    from jopan.base.lock import locked
    from jopan.base.sources import Sources
    from jopan.outputs.ledger import Ledger

    with locked(root):
        yield Ledger(Sources(root))


def run_book(root: Path, execute: bool, edition: Edition) -> None:
    print(_build_book(root, execute, edition))


def run_html(root: Path, execute: bool, edition: Edition, single_file: bool) -> None:
    build(
        root,
        execute,
        edition,
        f"html {single_file}",
        lambda project: project.build_site(single_file),
    )
    print(root / edition.folder / ("book.html" if single_file else "html/index.html"))


def run_pages(root: Path, execute: bool, edition: Edition) -> None:
    from jopan.outputs.print.excerpts.ranges import read_ranges

    _build_book(root, execute, edition)
    print(read_ranges(root / edition.folder).as_text())


def run_chapter(chapters: str, root: Path, execute: bool, edition: Edition) -> None:
    from jopan.outputs.print.excerpts.extract import write_excerpt
    from jopan.outputs.print.excerpts.ranges import file_name, read_ranges

    book = _build_book(root, execute, edition)
    with _ledger(root) as ledger:
        chosen = read_ranges(book.parent).select(chapters)
        folios = [page for entry in chosen for page in entry.sides]
        write_excerpt(ledger, ledger.root / edition.folder / file_name(chosen), folios)
    print(book.with_name(file_name(chosen)))


def _build_handouts(
    root: Path, execute: bool, edition: Edition, order: "Order", output: Path | None = None
) -> dict[Path, "Ranges"]:
    files: dict[Path, Ranges] = {}

    def make(project: "Project") -> list[Path]:
        for path, pagination in project.build_handouts(order, output).items():
            shown = output or root / edition.folder / path.name
            files[shown] = pagination.ranges()
            if answers := pagination.units.get("answers"):  # Before they are copied for the class.
                print(f"{path.name} has solutions from page {answers.first}", file=sys.stderr)
        return []

    build(root, execute, edition, "handout", make, always=True)
    if not files:
        print("this edition has no lectures (give sections {lecture=1})", file=sys.stderr)
    return files


def run_handout(
    selection: str,
    root: Path,
    execute: bool,
    edition: Edition,
    title: str,
    space: float,
    output: Path | None,
) -> None:
    from jopan.model.handout import Order

    print(
        *_build_handouts(root, execute, edition, Order(selection, title, space), output), sep="\n"
    )


def _names_chapters(selection: str, root: Path, execute: bool, edition: Edition) -> bool:
    """Chapters are printed from the book, with its page numbers."""
    from jopan.outputs.print.excerpts.ranges import read_ranges

    if re.search(_OF_HANDOUT, selection):  # It need not wait for the book.
        return False
    book = _build_book(root, execute, edition)
    try:
        return bool(read_ranges(book.parent).select(selection))
    except UsageError:
        return False


def run_print(
    selection: str,
    root: Path,
    execute: bool,
    edition: Edition,
    title: str,
    space: float,
    dry_run: bool,
    printer: str | None,
) -> None:
    from jopan.model.handout import Order
    from jopan.outputs.print.excerpts.cups import dialog_settings, lp_command, send
    from jopan.outputs.print.excerpts.ranges import read_ranges

    by_dialog = sys.platform == "win32"  # It has no command that sets a job's scale and duplex.
    if by_dialog and printer:
        raise UsageError("--printer needs CUPS; on Windows, choose the printer in the dialog")
    if title or space or not _names_chapters(selection, root, execute, edition):
        files = _build_handouts(root, execute, edition, Order(selection, title, space))
        if by_dialog and files:
            print(*files, dialog_settings(next(iter(files.values()))), sep="\n")
            return
        commands = [lp_command(file, of, of.entries, printer) for file, of in files.items()]
    else:
        ranges = read_ranges(out := root / edition.folder)
        if by_dialog:
            run_chapter(selection, root, execute, edition)
            print(dialog_settings(ranges))
            return
        commands = [lp_command(out / "book.pdf", ranges, ranges.select(selection), printer)]
    for command in commands:
        if dry_run:
            print(shlex.join(command))
        else:
            send(command)


def run_reprint(old: str, root: Path, execute: bool, edition: Edition) -> None:
    from jopan.outputs.print.excerpts.reprint import read_edition, reprint

    require_book(root)
    with _ledger(root) as ledger:  # First: it may be the very file that the build replaces.
        sheets = read_edition(ledger.last_version(Path(old)))
    _build_book(root, execute, edition)
    with _ledger(root) as ledger:
        print(reprint(ledger, sheets, ledger.root / edition.folder / "book.pdf"))


def run_check(root: Path, execute: bool, edition: Edition, rerun: bool) -> None:
    def make(project: "Project") -> list[Path]:
        from jopan.cli.check import check

        check(project, rerun)
        return []

    build(root, execute, edition, "check", make, always=rerun)


def run_serve(root: Path, execute: bool, edition: Edition, port: int, pdf: bool) -> None:
    from jopan.cli.serve import serve

    require_book(root)
    serve(root, execute, edition, port, pdf)


def run_new(folder: str) -> None:
    from jopan.cli.new import new_book

    print(new_book(Path(folder)))


def _run_again(arguments: list[str], settings: dict[str, str]) -> int:
    """Run a command of this same engine on this terminal, and return its exit status."""
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # It gets Ctrl-C too, and may be in a debugger.
    same = {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "PYTHONIOENCODING": f"{sys.stdout.encoding}:backslashreplace",
    }
    command = [sys.executable, "-P", "-m", "jopan", *arguments]
    return subprocess.call(command, env=os.environ | settings | same)


def run_figure(script: str, wide: bool, edition: Edition) -> None:
    from jopan.base.workers import ENVIRONMENT

    if not ENVIRONMENT.items() <= os.environ.items():
        # Python reads its encoding and hash seed as it starts, and results must match a build's.
        options = [
            *(["--wide"] if wide else []),
            *(["--edition", edition.name] if edition.name else []),
        ]
        raise SystemExit(_run_again(["figure", *options, "--", script], ENVIRONMENT))
    from jopan.cli.figure import preview

    preview(Path(script), wide, edition)
