"""Where everything is on the site: the page and piece of each anchor, and links to them."""

import re
from functools import cache, partial
from typing import NamedTuple
from urllib.parse import quote

from jopan.base.memory import Memory
from jopan.model.book import Book, Chapter, IndexEntry, Lecture, Section, Target, by_chapter

HOME, PLAN, TERMS = "index", "plan", "terms"  # No chapter's slug can be one of these.
ARCHIVE = "files/labs.zip"
LONGEST_SLUG = 80  # Characters of a page's name,
LONGEST_NUMBER = 40  # and of a lecture's number in it.


class Location(NamedTuple):
    page: str
    piece: str  # The key of the introduction or section, which also names its preview script.
    section: Section | None = None


def piece_key(chapter: Chapter, section: Section | None) -> str:
    return f"{chapter.slug}.{chapter.sections.index(section) + 1 if section else 0}"


def unique_slug(text: str, taken: set[str]) -> str:
    slug = re.sub(r"\W+", "-", text.lower()).strip("-")[-LONGEST_SLUG:]
    while slug in taken:
        slug += "-2"
    taken.add(slug)
    return slug


@cache
def _file_of(slug: str) -> str:
    return f"{quote(slug)}.html"


class Addresses:
    def __init__(self, book: Book, single_file: bool, memory: Memory) -> None:
        self.book, self.single_file = book, single_file
        self.locations = _locations(book, memory)
        self.archive = ARCHIVE if book.config.publish and not single_file else ""
        taken: set[str] = set()
        self.lectures: dict[Lecture, str] = {
            lecture: unique_slug(f"lecture-{lecture.number[:LONGEST_NUMBER]}-", taken)
            for lecture in book.lectures
            if re.search(r"\w", lecture.number[:LONGEST_NUMBER]) and not lecture.to_come
        }
        self.terms, self.definitions = memory.kept("terms", book.terms, partial(_defined, book))

    def page(self, slug: str, anchor: str = "") -> str:
        """Return the address of a page, or of an anchor on it, from the top of the site."""
        if self.single_file:
            return f"#{anchor or self.top(slug)}"
        return f"{_file_of(slug)}#{anchor}" if anchor else _file_of(slug)

    def top(self, slug: str) -> str:
        return f"page--{slug.replace('/', '-')}"

    def href(self, anchor: str) -> str:
        return self.page(self.locations[anchor].page, anchor)


def _defined(book: Book) -> tuple[dict[str, IndexEntry], dict[str, str]]:
    """Return each term by the use that defines it, and that use by each of the others."""
    terms = {term.defining["html"]: term for term in book.terms if "html" in term.defining}
    return terms, {use: at for at, term in terms.items() for use in term.anchors if use != at}


def _locations(book: Book, memory: Memory) -> dict[str, Location]:
    locations: dict[str, Location] = {}
    written = set(book.chapters)
    for chapter, own in by_chapter(book.targets).items():
        if chapter and chapter in written:
            locations |= memory.kept(("locations", chapter), own, partial(_located, chapter, own))
        else:  # Parts, and the text that book.yaml holds, are on the home page.
            shown = (anchor for anchor, target in own.items() if "html" in target.outputs)
            locations |= dict.fromkeys(shown, Location(HOME, ""))
    return locations


def _located(chapter: Chapter, targets: dict[str, Target]) -> dict[str, Location]:
    # The plan has no previews.
    current = Location(chapter.slug, "" if chapter.slug == PLAN else piece_key(chapter, None))
    starts = {section.anchor: section for section in chapter.sections}
    locations = {}
    for anchor, target in targets.items():  # They are in reading order.
        if section := starts.get(anchor):
            current = Location(chapter.slug, piece_key(chapter, section), section)
        if "html" in target.outputs:
            locations[anchor] = current
    return locations
