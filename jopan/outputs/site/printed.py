"""What the site offers of the PDF, once built: page ranges, chapters and lectures' handouts."""

from dataclasses import dataclass, field
from urllib.parse import quote

import msgspec

from jopan.base.files import digest, engine_digest
from jopan.base.memory import Memory
from jopan.base.progress import stop_if_interrupted
from jopan.model.book import Lecture
from jopan.model.handout import lecture_name
from jopan.outputs.print.excerpts.ranges import UnitRange, file_name, handout_file, read_ranges
from jopan.outputs.workshop import Workshop

WHOLE_BOOK = "pdf/book.pdf"


@dataclass
class Printed:
    pages: int = 0
    units: dict[str, UnitRange] = field(default_factory=dict)  # By slug.
    sections: dict[str, tuple[int, int]] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

    def href(self, slug: str = "") -> str:
        """Return the address of a chapter's PDF or else the book's, or "" if there is none."""
        file = _file(self.units[slug]) if slug in self.units else "" if slug else WHOLE_BOOK
        return quote(file) if file in self.files else ""


class Handouts:
    """The site offers those that have been made of this very text."""

    def __init__(self, workshop: Workshop, lectures: list[Lecture]) -> None:
        self.files: dict[str, bytes] = {}
        self.hrefs: dict[str, str] = {}  # By lecture.
        # What each file will hold after this build, so that a later handout outdates the site.
        self.digests: dict[str, str] = {}
        ledger = workshop.ledger
        for lecture in lectures:
            name = lecture_name(lecture.number)
            path = workshop.out / handout_file(name)
            self.digests[ledger.name(path)] = held = workshop.sources.digest(ledger.name(path))
            if held and ledger.serves(path, name):
                self.files[f"pdf/{path.name}"] = path.read_bytes()
                self.hrefs[lecture.number] = quote(f"pdf/{path.name}")
            elif held and ledger.is_outdated(path):
                self.digests[ledger.name(path)] = ""


def pdf_files(workshop: Workshop) -> list[str]:
    """Return the names of the book's PDF and of its page ranges."""
    return [workshop.ledger.name(workshop.out / name) for name in ("book.pdf", "pages.json")]


def read_printed(workshop: Workshop, memory: Memory, with_files: bool) -> Printed:
    pdf, ranges = pdf_files(workshop)
    versions = [workshop.sources.digest(file) for file in (pdf, ranges)]
    if not (all(versions) and workshop.ledger.is_current(workshop.out / "book.pdf")):
        return Printed()
    printed = Printed()
    # Only if it is untouched: an author's notes on it are private.
    if workshop.ledger.serves(workshop.out / "book.pdf", ""):
        printed = memory.recall((pdf, *versions), lambda: _read(workshop, with_files))
    if not printed.pages:
        message = f"it or {ranges} is damaged or was edited, so the site does not offer it"
        workshop.report.warning(pdf, 0, message, 'run "jopan book" again')
    return printed


def _read(workshop: Workshop, with_files: bool) -> Printed:
    try:
        ranges = read_ranges(workshop.out)
    except (OSError, msgspec.DecodeError):
        return Printed()
    units = {entry.slug: entry for entry in ranges.entries}
    printed = Printed(ranges.pages, units, ranges.sections)
    if with_files:
        wanted = [*ranges.chapters, *(entry for entry in ranges.back if entry.number)]
        if (chapters := _chapter_files(workshop, wanted)) is None:
            return Printed()
        printed.files = {WHOLE_BOOK: (workshop.out / "book.pdf").read_bytes()} | chapters
    return printed


def _chapter_files(workshop: Workshop, entries: list[UnitRange]) -> dict[str, bytes] | None:
    versions = map(workshop.sources.digest, pdf_files(workshop))
    key = digest(
        "chapter PDFs",
        engine_digest("outputs/print/excerpts/*.py", "outputs/site/printed.py"),
        *versions,
    )
    if (files := workshop.cache.get(key, dict[str, bytes])) is None:
        import pikepdf

        from jopan.outputs.print.excerpts.extract import extract_each

        try:
            files = {}
            cut = extract_each(workshop.out / "book.pdf", (entry.sides for entry in entries))
            for entry, data in zip(entries, cut, strict=True):
                stop_if_interrupted()
                files[_file(entry)] = data
        except (pikepdf.PdfError, IndexError):
            return None
        workshop.cache.put(key, files)
    return files


def _file(entry: UnitRange) -> str:
    return f"pdf/{file_name([entry]).replace('/', '-')}"
