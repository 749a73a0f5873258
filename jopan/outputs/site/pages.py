"""The content of each page, without the frame around it."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec
from markupsafe import Markup

from jopan.model.book import Chapter, Lecture, Section
from jopan.model.config import Colophon
from jopan.model.lectures import dashed
from jopan.outputs.html.highlight import highlight
from jopan.outputs.site import listings
from jopan.outputs.site.addresses import HOME, PLAN, TERMS
from jopan.outputs.site.navigation import MenuLink, Navigation
from jopan.outputs.site.pictures import data_url
from jopan.outputs.site.pieces import Pieces, shown
from jopan.outputs.site.terms import groups, term_uses

T = TypeVar("T")

SAMPLE_LINES, SAMPLE_BYTES = 15, 4000  # Of a data file, on its page.


@dataclass
class WebPage:
    slug: str
    title: str
    body: Markup
    kind: str  # "home", "chapter", "lecture", "plan", "matter" or "listing".
    outline: list[MenuLink] = field(default_factory=list)
    other_view: str = ""  # The address of the same text by lecture, or by chapter.


class WebPages:
    def __init__(self, pieces: Pieces, navigation: Navigation, handouts: dict[str, str]) -> None:
        self.handouts = handouts  # Their addresses, by lecture.
        self.pieces, self.navigation, self.writer = pieces, navigation, pieces.writer
        self.workshop, self.book = self.writer.workshop, self.writer.book
        self.addresses, self.printed = self.writer.addresses, self.writer.printed

    def writers(self) -> dict[str, Callable[[], WebPage]]:
        """Return what writes each page but the listings, by slug, in reading order."""
        known: dict[str, Callable[[], WebPage]] = {
            **{chapter.slug: partial(self.chapter, chapter) for chapter in self.book.chapters},
            PLAN: self.plan,
            TERMS: self.terms,
        }
        order = self.navigation.reading_order("chapter")
        lectures = self.addresses.lectures.items()
        return {
            HOME: self.home,
            **{link.slug: known[link.slug] for link in order},
            **{slug: partial(self.lecture, lecture, slug) for lecture, slug in lectures},
        }

    def render(self, template: str, **variables: Any) -> Markup:
        book = self.book
        common = {
            "book": book,
            "w": self.writer,
            "word": book.word,
            "single_file": self.addresses.single_file,
        }
        return Markup(self.workshop.theme.render(f"site/{template}.html", **common, **variables))

    def recall(
        self, key: object, make: Callable[[], T], valid: Callable[[T], bool] = lambda _: True
    ) -> T:
        """Keep what a page's template gives, unless that may depend on more than the key."""
        if self.workshop.theme.site_reads_book:
            return make()
        return self.writer.memory.recall(key, make, valid)

    def home(self) -> WebPage:
        book, get = self.book, self.pieces.get
        title = book.plain(book.title)
        parts = {
            part.anchor: (part, get(f"part-{part.number}", part.intro, part.name, part.title))
            for part in book.parts
        }
        colophon, order = book.config.colophon, self.navigation.reading_order("chapter")
        cover = [msgspec.structs.replace(book.cover, alt=title)] if book.cover else []
        body = self.render(
            "home",
            cover=get("cover", cover, title, book.title),
            colophon=get("colophon", book.colophon, book.word("colophon")),
            history=colophon.history if isinstance(colophon, Colophon) else [],
            contents=self.navigation.by_chapter,
            start=next((link for link in order if link.slug != PLAN), None),
            plan=self.addresses.page(PLAN) if book.lectures else "",
            parts=parts,
            pdf=self.printed.href(),
        )
        return WebPage(HOME, title, body, "home")

    def chapter(self, chapter: Chapter) -> WebPage:
        intro, numbers = self.pieces.of(chapter), chapter.lectures
        lectures = [
            link
            for lecture, link in self.navigation.lectures.items()
            if lecture.number in numbers and link.href
        ]
        body = self.render(
            "chapter",
            chapter=chapter,
            intro=intro,
            sections=[self.pieces.of(chapter, section) for section in chapter.sections],
            lectures=lectures,
            pages=self.printed.units.get(chapter.slug),
            pdf=self.printed.href(chapter.slug),
        )
        kind = "chapter" if chapter in self.book.body else "matter"
        outline = self.navigation.on_this_page(chapter.sections)
        other = lectures[0].href if lectures else ""
        return WebPage(chapter.slug, intro.place, body, kind, outline, other)

    def lecture(self, lecture: Lecture, slug: str) -> WebPage:
        book, sections = self.book, list(dict.fromkeys(lecture.sections))
        runs = []
        for chapter, group in itertools.groupby(sections, lambda section: section.chapter):
            run = list(group)
            opens = [None] if run[0] is chapter.sections[0] else []
            pieces = [self.pieces.of(chapter, section) for section in (*opens, *run)]
            title = pieces[0].title if opens else self.writer.title(chapter.title)
            runs.append((MenuLink(chapter.name, title, self.addresses.page(chapter.slug)), pieces))
        rows = [self._row(section) for section in filter(shown, sections)]
        body = self.render(
            "lecture",
            lecture=lecture,
            title=self.navigation.lectures[lecture].title,
            remarks=self._remarks(lecture),
            rows=rows,
            runs=[] if self.addresses.single_file else runs,  # There, the chapters have them.
            tasks=None if self.addresses.single_file else self.pieces.of_tasks(lecture, slug),
            task_links=self.navigation.tasks(lecture),
            handout=self.handouts.get(lecture.number, ""),
            pdf=self.printed.href(),
        )
        names = dict.fromkeys((book.word("lecture", lecture.number), book.plain(lecture.title)))
        other = rows[0]["link"].href if rows else ""
        outline = self.navigation.on_this_page(sections)
        return WebPage(slug, " ".join(names), body, "lecture", outline, other)

    def _row(self, section: Section) -> dict[str, Any]:
        return {
            "link": self.navigation.section(section),
            "anchor": section.anchor,
            "slides": dashed(section.slides),
            "reading": dashed(section.reading),
            "pages": self.printed.sections.get(section.anchor),
        }

    def _remarks(self, lecture: Lecture) -> list[Markup | str]:
        book, title = self.book, self.writer.title
        remarks: list[Markup | str] = []
        if chapter := lecture.planned:
            parts = (chapter.name, title(chapter.title), book.word("plan-planned"))
            remarks.append(Markup(" ").join(parts))
        elif lecture.to_come and not lecture.omitted:
            remarks.append(book.word("plan-planned"))
        if lecture.omitted:
            remarks.append(book.word("plan-omitted"))
        return remarks

    def plan(self) -> WebPage:
        # The plan's table shares its titles and notes with the lectures, ids and footnotes too.
        rows = [
            {
                "lecture": lecture,
                "link": link,
                "title": self.writer.write(lecture.title),
                "note": self.writer.write(lecture.note),
                "remarks": self._remarks(lecture),
                "sections": [*map(self.navigation.section, filter(shown, lecture.sections))],
                "tasks": self.navigation.tasks(lecture),
            }
            for lecture, link in self.navigation.lectures.items()
        ]
        body = self.render("plan", rows=rows, notes=self.writer.take_notes())
        return WebPage(PLAN, self.book.word("plan"), body, "plan")

    def terms(self) -> WebPage:
        uses, book = term_uses(self.writer), self.book

        def write() -> Markup:
            own, english = (groups(self.writer, i, uses) for i in (book.index, book.english_index))
            return self.render("terms", korean=own, english=english)

        entries = [
            (term.title, term.en, term.abbr, term.see, links) for term, links in uses.items()
        ]
        body = self.recall((TERMS, msgspec.msgpack.encode(entries)), write)
        return WebPage(TERMS, book.word("index"), body, "matter")

    def listing(
        self, file: str, related: tuple[str, ...], figures: tuple[tuple[str, str], ...]
    ) -> tuple[WebPage, bytes]:
        """Return the page that shows a figure's script, module or data, and the file itself.

        `figures` has the name and address of each figure that it serves.
        """
        data = self.workshop.sources.read_bytes(file, listings.LARGEST_BYTES)
        single_file, text, cut = self.addresses.single_file, "", False
        if listings.is_code(file):
            text = listings.as_text(data)
        elif listings.is_text(file):
            sample = b"".join(data[:SAMPLE_BYTES].splitlines(keepends=True)[:SAMPLE_LINES])
            text, cut = listings.as_text(sample), len(sample) < len(data)
        up = "" if single_file else "../"
        language = "python" if listings.is_code(file) else ""
        url = data_url("application/octet-stream", data) if single_file else f"files/{quote(file)}"
        body = self.render(
            "listing",
            file=file,
            file_name=PurePosixPath(file).name,
            href=up + url,
            text=Markup(highlight(self.workshop.cache, text, language)),
            cut=cut,
            figures=[(name, up + href) for name, href in figures],
            archive=self.addresses.archive and up + self.addresses.archive,
            related=[(f, up + self.addresses.page(listings.listing_slug(f))) for f in related],
        )
        return WebPage(listings.listing_slug(file), file, body, "listing"), data
