"""A piece is an introduction or a section, written once for all the pages that show it."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from jopan.base.files import digest
from jopan.model.book import Chapter, Lecture, Section, once_a_chapter
from jopan.model.nodes import Block, Image, Inlines
from jopan.outputs.site import search
from jopan.outputs.site.addresses import piece_key
from jopan.outputs.site.webfonts import characters
from jopan.outputs.site.writer import Needs, Question, SiteWriter, needs_of

_END = b"<!--/piece-->"


@dataclass(eq=False)
class Piece:
    key: str
    place: str  # Its number and title, as text.
    version: str  # A digest of the HTML. The live preview leaves alone what has not changed.
    title: Markup  # Of the chapter or part that an introduction opens.
    html: bytes = field(repr=False)
    opening: str = field(repr=False)  # The title, as a preview shows it.
    entries: msgspec.Raw = field(repr=False)  # Its part of the search index, as JSON.
    characters: tuple[str, ...] = field(repr=False)
    answers: dict[Question, object] = field(repr=False)
    needs: Needs = field(repr=False)

    def preview(self) -> bytes:
        """Return a script that hands the HTML to another page."""
        arguments = msgspec.json.encode([self.key, self.opening + self.html.decode()])
        return b"jopanLoaded(...%s);" % arguments

    def emptied(self) -> bytes:
        """Return a stand-in, for a live preview that has this version already."""
        return b'<section class="piece" data-version="%s"></section>' % self.version.encode() + _END

    def __html__(self) -> str:
        """Stand in for the HTML in a template, which then need not copy megabytes of math."""
        return f"<!--piece:{self.version}-->"


class _Source(NamedTuple):
    """Digests of a piece's nodes."""

    exact: str
    but_for_lines: str  # A new paragraph moves all the later ones, and changes none.


class Pieces:
    def __init__(self, writer: SiteWriter) -> None:
        self.writer = writer
        self.written: dict[str, Piece] = {}  # By key.
        self.by_version: dict[str, Piece] = {}

    def of(self, chapter: Chapter, section: Section | None = None) -> Piece:
        """Return a section, or the chapter's introduction."""
        key, plain = piece_key(chapter, section), self.writer.book.plain
        if key in self.written:
            return self.written[key]
        source = _sources(chapter)[section]
        if section:
            place = f"{section.number} {plain(section.title)}" if shown(section) else ""
            return self.get(key, section.body, place.strip() or plain(chapter.title), source=source)
        place = f"{chapter.name} {plain(chapter.title)}".strip()
        return self.get(key, chapter.intro, place, chapter.title, chapter.anchor, source)

    def of_tasks(self, lecture: Lecture, slug: str) -> Piece | None:
        """Return a lecture's labs and exercises again. The search finds them in their chapters."""
        if not (blocks := [block for task in lecture.tasks for block in task.blocks]):
            return None
        key = f"{slug}.tasks"
        piece = self.get(key, blocks, self.writer.book.word("site-tasks"))
        self.written[key] = replace(piece, entries=msgspec.Raw(b"[]"))
        return piece

    def get(
        self,
        key: str,
        blocks: Sequence[Block | Image],
        place: str,
        title: Inlines = (),
        anchor: str = "",
        source: _Source | None = None,
    ) -> Piece:
        """`source` is that of the title and the blocks, where it is known."""

        def holds(piece: Piece) -> bool:
            return all(ask(self.writer, of) == was for (ask, of), was in piece.answers.items())

        if key not in self.written:
            source = source or _source(title, blocks)
            may_show_lines = self.writer.workshop.theme.has_own_templates
            nodes = source.exact if may_show_lines else source.but_for_lines
            write = partial(self._write, key, blocks, place, title, anchor)
            piece = self.writer.memory.recall((key, place, anchor, nodes), write, holds)
            self.written[key] = self.by_version[piece.version] = piece
        return self.written[key]

    def _write(
        self, key: str, blocks: Sequence[Block | Image], place: str, title: Inlines, anchor: str
    ) -> Piece:
        writer = self.writer
        outer, writer.answers = writer.answers, {}
        blocks = search.with_anchors(key, blocks)
        heading = writer.write(title)
        body = writer.write(blocks).encode() + writer.take_notes().encode()
        version = digest(key, place, heading, body)[:16]
        tag = Markup('<section class="piece" data-version="{}" data-place="{}">')
        html = b"".join((tag.format(version, place).encode(), body, b"</section>", _END))
        opening = Markup('<h1 id="{}">{}</h1>').format(anchor, heading) if title else ""
        asides: list[search.Aside] = []
        search.read(writer, title, asides)
        entries = list(search.entries(writer, [*asides, *blocks]))
        if anchor:
            label = writer.ask(search.label_of, anchor)
            entries.insert(0, search.SearchEntry("heading", anchor, place, "", label))
        answers, writer.answers = writer.answers, outer
        index = msgspec.Raw(msgspec.json.encode(entries))
        used = tuple(map(sys.intern, characters(html)))  # All pieces share one copy of each.
        needs = needs_of(answers)
        return Piece(key, place, version, heading, html, str(opening), index, used, answers, needs)


def _source(title: Inlines, blocks: Sequence[Block | Image]) -> _Source:
    exact = json = msgspec.json.encode([title, blocks])
    for file in {node.at.file for node in (*title, *blocks)}:
        json = re.sub(rb"\[%b,\d+\]" % re.escape(msgspec.json.encode(file)), b"", json)
    return _Source(digest(exact), digest(json))


@once_a_chapter
def _sources(chapter: Chapter) -> dict[Section | None, _Source]:
    sources: dict[Section | None, _Source] = {None: _source(chapter.title, chapter.intro)}
    sources.update((section, _source((), section.body)) for section in chapter.sections)
    return sources


def shown(section: Section) -> bool:
    return "html" in section.outputs
