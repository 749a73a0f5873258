"""The lists of links: the book by chapter, the course by lecture, and the headings on a page."""

import itertools
from dataclasses import dataclass, field

from markupsafe import Markup

from jopan.model.book import SECTION_LEVEL, Chapter, Lecture, Section
from jopan.model.nodes import Box, Heading
from jopan.outputs.site.addresses import PLAN, TERMS
from jopan.outputs.site.pieces import shown
from jopan.outputs.site.writer import SiteWriter


@dataclass
class MenuLink:
    number: str
    title: Markup
    href: str = ""  # Empty for a part, or a lecture without a page.
    slug: str = ""  # The page that it leads to.
    children: list["MenuLink"] = field(default_factory=list)
    kind: str = "page"  # "part" heads its children; also "matter", and "empty" for a lecture.


class Navigation:
    def __init__(self, writer: SiteWriter) -> None:
        self.writer, self.book, self.addresses = writer, writer.book, writer.addresses
        self.lectures = {lecture: self._lecture(lecture) for lecture in self.book.lectures}
        self.front = [self.matter(c.slug, writer.title(c.title)) for c in self.book.front]
        if self.lectures and all(link.slug != PLAN for link in self.front):
            self.front.append(self.matter(PLAN, Markup.escape(self.book.word("plan"))))
        self.back = [self.matter(c.slug, writer.title(c.title)) for c in self.book.back]
        if self.book.index:
            self.back.append(self.matter(TERMS, Markup.escape(self.book.word("index"))))
        self.body = self._body()

    @property
    def by_chapter(self) -> list[MenuLink]:
        return [*self.front, *self.body, *self.back]

    def reading_order(self, view: str) -> list[MenuLink]:
        """Return the pages that "previous" and "next" go through."""
        if view == "lecture":
            return [link for link in self.lectures.values() if link.href]
        pages = (link.children if link.kind == "part" else [link] for link in self.by_chapter)
        return [link for links in pages for link in links if link.href]

    def matter(self, slug: str, title: Markup) -> MenuLink:
        return MenuLink("", title, self.addresses.page(slug), slug, kind="matter")

    def section(self, section: Section) -> MenuLink:
        title = self.writer.title(section.title)
        return MenuLink(section.number, title, self.addresses.href(section.anchor))

    def tasks(self, lecture: Lecture) -> list[MenuLink]:
        """Return links to a lecture's labs and exercises. A bare cell has no name to go by."""
        return [
            MenuLink(box.name, self.writer.title(box.title), self.addresses.href(box.anchor))
            for task in lecture.tasks
            if isinstance(box := task.node, Box) and box.anchor in self.addresses.locations
        ]

    def on_this_page(self, sections: list[Section]) -> list[MenuLink]:
        """Return sections with their subsections, as links within the page."""
        title = self.writer.title
        return [
            MenuLink(section.number, title(section.title), f"#{section.anchor}", children=[
                MenuLink("", title(block.title), f"#{block.anchor}")
                for block in section.body
                if isinstance(block, Heading) and block.level == SECTION_LEVEL + 1
                if self.writer.shows(block)
            ])
            for section in filter(shown, sections)
        ]  # fmt: skip

    def _chapter(self, chapter: Chapter) -> MenuLink:
        def link() -> MenuLink:
            title, href = self.writer.title(chapter.title), self.addresses.page(chapter.slug)
            sections = [self.section(section) for section in filter(shown, chapter.sections)]
            return MenuLink(chapter.number, title, href, chapter.slug, sections)

        return self.writer.memory.recall(("menu", chapter), link)

    def _lecture(self, lecture: Lecture) -> MenuLink:
        slug = self.addresses.lectures.get(lecture, "")
        href = self.addresses.page(slug) if slug else ""
        kind = "page" if lecture.sections or lecture.tasks else "empty"
        return MenuLink(lecture.number, self.writer.title(lecture.title), href, slug, kind=kind)

    def _body(self) -> list[MenuLink]:
        """Return parts, and the chapters and appendices outside them. What is only planned shows
        in the course plan alone."""
        parts = {chapter: part for part in self.book.parts for chapter in part.written}
        links = []
        for part, group in itertools.groupby(self.book.body, parts.get):
            chapters = list(map(self._chapter, group))
            if part:
                title = self.writer.title(part.title)
                links.append(MenuLink(part.name, title, "", part.anchor, chapters, "part"))
            else:
                links += chapters
        return links
