"""`jopan check`: every fault in the sources and on the laid-out pages."""

import re
from collections.abc import Iterable, Iterator

from jopan.base.cache import Cache
from jopan.base.diagnostics import Diagnostic, Position, Report
from jopan.base.files import digest, engine_digest
from jopan.base.limits import SMALLEST_FIGURE_TEXT
from jopan.base.own_fonts import NO_FONTS
from jopan.build import Project
from jopan.model.book import Book
from jopan.model.nodes import CrossReference, Lab, Link, Node, Pictured, Span, Table, Text
from jopan.model.pictures import Picture
from jopan.model.tree import children, flatten
from jopan.outputs.print.build import book_layouts
from jopan.outputs.print.pdf.conversion import picture_pdf
from jopan.outputs.print.pdf.type_size import smallest_type
from jopan.outputs.print.sides.pagination import Pagination

_OTHER_BOOK = re.compile(r"(?:[A-Z]{2,}\d*|[\]』」]|교재|원서)(?:의|,)?\s*$")
_UNSHRUNK = 0.93  # Of its drawn width: a figure this wide still has the type that was measured.


def check(project: Project, rerun: bool) -> None:
    report, book = project.report, project.load_book(output="pdf")
    pagination = book_layouts(project.workshop(book), book).paginate()
    report.extend(pagination.diagnostics(serious_only=False))
    _figure_text(pagination, project.cache, report)
    _unreferenced(pagination, report)
    _typed_numbers(pagination, report)
    if rerun and project.execute:
        report.extend(_unrepeatable(project, book))
    report.stop_on_errors()


def _on_page(pagination: Pagination, anchor: str) -> str:
    place = pagination.anchors.get(anchor)
    return f"page {place.folio}: " if place else ""


def _at_line(pagination: Pagination, at: Position) -> str:
    """Name the page on which the block that holds a source line starts."""
    starts = (
        (int(source.rpartition(":")[2]), -folio)
        for folio, _, side in pagination.sides()
        for source in side.sources
        if source.startswith(f"{at.file}:")
    )
    found = max((start for start in starts if start[0] <= at.line), default=None)
    return f"page {-found[1]}: " if found else ""


def _unreferenced(pagination: Pagination, report: Report) -> None:
    book = pagination.book
    for label, target in book.targets.items():
        if target.word in ("figure", "table") and target.outputs and label not in book.cited:
            message = f"{_on_page(pagination, label)}nothing refers to this {target.word}"
            report.warning_at(target.node.at, message, f"mention @{label}")


def _figure_text(pagination: Pagination, cache: Cache, report: Report) -> None:
    book = pagination.book
    positions = {node.picture: node.at for node in book.find(Pictured)}
    for page, _, side in pagination.sides():
        for mark in (mark for mark in side.marks if mark.kind == "picture"):
            picture = book.pictures[mark.name]
            faults, width = list(picture.faults), mark.rect[2] - mark.rect[0]
            # A script's labels were measured as they were drawn, unless the figure has shrunk.
            if picture.format in ("svg", "pdf") and not (
                picture.drawn and width > _UNSHRUNK * picture.width
            ):
                size = width * _type_size(cache, picture)
                if size < SMALLEST_FIGURE_TEXT - 0.05:
                    faults.append(f"figure text is {size:.1f} pt, under {SMALLEST_FIGURE_TEXT} pt")
            for fault in faults:
                report.warning_at(positions[mark.name], f"page {page}: {fault}")


def _type_size(cache: Cache, picture: Picture) -> float:
    """Return the size of a picture's smallest words, as a share of its width."""
    key = digest(
        "type size",
        engine_digest("outputs/print/pdf/type_size.py", "outputs/print/pdf/conversion.py"),
        picture.key,
    )
    return cache.recall(
        key, float, lambda: smallest_type(picture_pdf(cache, picture, NO_FONTS), 1000) / 1000
    )


def _typed_numbers(pagination: Pagination, report: Report) -> None:
    """Find "그림 2.1" in plain text, but not "ISL 그림 2.1", which is another book's."""
    book = pagination.book
    typed = _reference_pattern(book)
    labels = {
        book.numbered(target.word, target.number).replace(" ", ""): label
        for label, target in book.targets.items()
        if target.number and "--" not in label
    }
    for chapter in (chapter for chapter in book.chapters if chapter.file != book.file):
        for before, node in _prose(chapter.blocks):
            for match in typed.finditer(node.text):
                if _OTHER_BOOK.search((before + node.text[: match.start()])[-40:]):
                    continue
                label = labels.get("".join(match[0].split()))
                hint = f"write @{label}" if label else "give it a label and refer to that"
                message = f'{_at_line(pagination, node.at)}"{match[0]}" is typed by hand'
                report.warning_at(node.at, message, hint)


def _reference_pattern(book: Book) -> re.Pattern[str]:
    dotted = ("figure", "table", "section", *(f"box-{kind}" for kind in book.box_kinds))
    forms = dict.fromkeys(dotted, r"\d+\.\d+") | {"equation": r"\(\d+\.\d+\)", "chapter": r"\d+"}
    patterns = (
        re.escape(book.numbered(word, "\0")).replace("\0", form).replace("\\ ", r"\s?")
        for word, form in forms.items()
    )
    return re.compile(rf"(?<![가-힣A-Za-z\d.])(?:{'|'.join(patterns)})(?!\.?\d)")


def _prose(nodes: Iterable[Node], before: str = "") -> Iterator[tuple[str, Text]]:
    """Yield each piece of text that the author typed, with the piece before it."""
    for node in nodes:
        if isinstance(node, Text):
            yield before, node
        elif not _is_generated(node):
            yield from _prose(children(node), before)
        last = flatten([node])[-1] if isinstance(node, Span) else node
        before = last.text if isinstance(last, Text) else ""


def _is_generated(node: Node) -> bool:
    match node:
        case Span():
            return node.role == "planned"
        case Table():
            return bool(node.listing)
    return isinstance(node, CrossReference | Link | Lab)


def _unrepeatable(project: Project, book: Book) -> Iterator[Diagnostic]:
    results = book.results
    for job, again in project.runner(book.config).run(list(results.jobs.values())):
        first = results.outcomes[job.file]
        yield from again.diagnostics
        differing = [
            name for name, value in first.values.items() if again.values.get(name) != value
        ]
        if first.drawings != again.drawings:
            differing.append("its figure")
        if first.outputs != again.outputs:
            differing.append("the output of a lab")
        if differing and not again.failed:
            message = f"results differ between runs: {', '.join(differing[:5])}"
            yield Diagnostic(
                "error", job.file, 0, message, "take random numbers from rng, and read no clock"
            )
