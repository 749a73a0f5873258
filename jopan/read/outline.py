"""Reads the files that book.yaml lists into parts and chapters."""

import dataclasses
import re
import string
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Literal

from msgspec.structs import replace

from jopan.base.diagnostics import Position
from jopan.base.patterns import regex
from jopan.base.schema import Located
from jopan.base.sources import title_of
from jopan.model.book import SECTION_LEVEL, Book, Chapter, Part
from jopan.model.config import Colophon, Config, PartEntry, Planned, Sectioned
from jopan.model.nodes import (
    Address,
    Block,
    Blocks,
    Document,
    Heading,
    Image,
    Inlines,
    Lab,
    Node,
    Text,
    Value,
)
from jopan.model.tree import flatten
from jopan.model.words import Words
from jopan.read.documents import Documents
from jopan.read.myst.repeats import RepeatedLabels

# Pages that the outputs generate. A chapter's slug must not take their names,
# nor one that Windows keeps for a device.
_RESERVED = regex(
    r"index|book|cover|contents|preface|plan|notation|references|solutions|terms|colophon|search"
    r"|assets|con|prn|aux|nul|(com|lpt)\d|(part|lecture)-.*"
)
_LONGEST_SLUG = 60
Role = Literal["front", "chapter", "appendix"]


class Outliner:
    def __init__(self, documents: Documents, config: Config, file: str, words: Words) -> None:
        self.documents, self.config, self.file, self.words = documents, config, file, words
        self.report = documents.report
        self.listed: list[Chapter] = []  # Written and planned, in the order of book.yaml.
        self.parts: list[Part] = []
        self.numbered = 0
        self.slugs: Counter[str] = Counter()
        self.files: set[str] = set()
        self.labels = RepeatedLabels(self.report)

    def read(self) -> Book:
        config, file = self.config, self.file
        front = self.chapters(config.preface, "front") if config.preface else []
        for entry in config.chapters:
            if isinstance(entry, PartEntry):
                self.add_part(entry)
            else:
                self.add_chapters(entry)
        colophon = config.colophon.text if isinstance(config.colophon, Colophon) else Located()
        return Book(
            config,
            file,
            self.words,
            title=self.documents.scalar(config.title, file),
            cover=self.cover(),
            colophon=self.documents.paragraphs(colophon, file),
            front=front,
            body=[chapter for chapter in self.listed if not chapter.planned] + self.appendices(),
            parts=self.parts,
            planned=[chapter for chapter in self.listed if chapter.planned],
        )

    def cover(self) -> Image | None:
        if not (name := self.config.cover_figure):
            return None
        return Image(Position(self.file, name.line), Address(str(name), self.file), wide=True)

    def appendices(self) -> list[Chapter]:
        letters = string.ascii_uppercase
        read = [
            (name, c) for name in self.config.appendices for c in self.chapters(name, "appendix")
        ]
        if len(read) > len(letters):
            self.report.error(self.file, read[len(letters)][0].line, "more than 26 appendices")
        return [
            dataclasses.replace(found, number=letter, name=self.words.filled("appendix", letter))
            for letter, (_, found) in zip(letters, read)
        ]

    def add_part(self, entry: PartEntry) -> None:
        number = str(len(self.parts) + 1)
        title = self.documents.scalar(entry.part, self.file)
        intro = self.documents.paragraphs(entry.intro, self.file)
        chapters = [chapter for item in entry.chapters for chapter in self.add_chapters(item)]
        anchor, name = entry.label or f"part-{number}", self.words.filled("part", number)
        self.parts.append(Part(title, anchor, entry.en, number, name, intro, chapters))

    def add_chapters(self, entry: Located | Planned | Sectioned) -> list[Chapter]:
        if isinstance(entry, Sectioned):
            found = self.chapters(entry.file, sections=tuple(self.sections(entry.sections, 1)))
        else:
            found = [self.planned(entry)] if isinstance(entry, Planned) else self.chapters(entry)
        return [self.add_chapter(chapter) for chapter in found]

    def add_chapter(self, chapter: Chapter) -> Chapter:
        if chapter.numbered:
            self.numbered += 1
            name = self.words.filled("chapter", self.numbered)
            chapter = dataclasses.replace(chapter, number=str(self.numbered), name=name)
        self.listed.append(chapter)
        return chapter

    def planned(self, entry: Planned) -> Chapter:
        slug, at = f"planned-{self.numbered}", Position(self.file, entry.planned.line)
        title = self.documents.inline(entry.planned, at)
        return Chapter("chapter", self.file, slug, title, entry.label or slug, at=at, planned=True)

    def document(self, name: Located) -> Document | None:
        if not (document := self.documents.named(name, self.file, self.documents.read)):
            return None
        if document.at.file in self.files:
            self.report.error(self.file, name.line, f'"{name}" is listed twice')
            return None
        self.files.add(document.at.file)
        return self.labels.renamed(document) if self.config.is_imported else document

    def sections(self, entries: list[Located | Sectioned], depth: int) -> Iterator[Block]:
        """Yield the blocks of files whose titles are headings `depth` levels below a chapter's."""
        for entry in entries:
            name, below = (
                (entry, []) if isinstance(entry, Located) else (entry.file, entry.sections)
            )
            if not (document := self.document(name)):
                continue
            heading, blocks = _split_title(document)
            title = self.title(heading, document, _name_of(document.at.file))
            lectures = document.lectures if heading.lectures is None else heading.lectures
            scope = document.conditions + heading.scope
            yield replace(heading, level=depth + 1, title=title, lectures=lectures, scope=scope)
            for block in with_sections(blocks):
                yield (
                    replace(block, level=block.level + depth)
                    if isinstance(block, Heading)
                    else block
                )
            yield from self.sections(below, depth + 1)

    def title(self, heading: Heading, document: Document, untitled: str) -> Inlines:
        top = Position(document.at.file, 1)
        return heading.title or self.documents.inline(document.title, top) or (Text(top, untitled),)

    def chapters(
        self, name: Located, role: Role = "chapter", sections: Blocks = ()
    ) -> list[Chapter]:
        if not (document := self.document(name)):
            return []
        is_divided = self.config.dialect == "bookdown" and role != "front"
        *others, last = _divided(document) if is_divided else [document]
        return [*(self.chapter(each, role) for each in others), self.chapter(last, role, sections)]

    def chapter(self, document: Document, role: Role, sections: Blocks = ()) -> Chapter:
        file = document.at.file
        if role == "front":
            slug, untitled = "preface", self.words.filled("preface")
        else:
            untitled = _name_of(file)
            slug = self.slug(untitled)

        def arranged() -> tuple[Heading, Blocks, tuple[str, ...]]:
            heading, blocks = _split_title(document)
            lectures = (document.lectures if heading.lectures is None else heading.lectures) or ()
            blocks = with_sections(blocks, lectures) + with_sections(sections, lectures)
            self.check_sources(blocks)
            return heading, blocks, lectures

        heading, blocks, lectures = self.documents.cache.memory.step(
            ("outline", slug), (document, sections), arranged, self.report
        )
        return Chapter(
            role,
            file,
            slug,
            self.title(heading, document, untitled),
            heading.anchor or f"{slug}--top",
            blocks,
            at=heading.at,
            en=heading.en or document.en,
            numbered=heading.numbered,
            reading=heading.reading or document.reading,
            own_lectures=lectures,
            conditions=document.conditions + heading.scope,
            meta=dict(document.meta),
            sheets=document.sheets,
        )

    def check_sources(self, blocks: Blocks) -> None:
        """Only a section has a source line, and no reader knows which headings open one."""
        for block in blocks:
            if type(block) is Heading and block.level > SECTION_LEVEL:
                for key, value in (("slides", block.slides), ("reading", block.reading)):
                    if value:
                        self.report.ignored(block.at, key, f'"{key}" has no effect on a subsection')

    def slug(self, name: str) -> str:
        slug = re.sub(r"\W+", "-", name.lower()).strip("-")[:_LONGEST_SLUG] or "chapter"
        slug = f"chapter-{slug}" if _RESERVED.fullmatch(slug) else slug
        while self.slugs[slug]:
            self.slugs[slug] += 1
            slug = f"{slug}-{self.slugs[slug]}"
        self.slugs[slug] = 1
        return slug


def _name_of(file: str) -> str:
    """week1/README.md and week1/index.md go by their folder's name."""
    path = PurePosixPath(file)
    by_folder = path.stem.lower() in ("readme", "index") and path.parent.name not in ("", "content")
    return title_of(path.parent.name if by_folder else path.stem)


def _divided(document: Document) -> list[Document]:
    """In bookdown each `#` starts a chapter. A file whose Python runs stays whole, since its
    cells share their variables."""
    blocks = document.blocks
    tops = [
        i
        for i, b in enumerate(blocks)
        if isinstance(b, Heading) and b.level == 1 and not b.conditions
    ]
    if len(tops) < 2 or any(map(_runs, flatten(blocks))):
        return [document]
    cuts = pairwise((0, *tops[1:], len(blocks)))
    return [replace(document, blocks=blocks[start:end]) for start, end in cuts]


def _runs(node: Node) -> bool:
    return node.runs if isinstance(node, Lab) else isinstance(node, Value) and bool(node.code)


def _split_title(document: Document) -> tuple[Heading, Blocks]:
    """Return the chapter's `#` heading, or else an empty one, and the other blocks."""
    # One that stands in conditional text is not the title of every edition.
    headings = [b for b in document.blocks if type(b) is Heading and not b.conditions]
    tops = [heading for heading in headings if heading.level == 1]
    # Under a title in the front matter, several `#` headings are sections.
    if tops and tops[0] is headings[0] and not (document.title and len(tops) > 1):
        return tops[0], tuple(block for block in document.blocks if block is not tops[0])
    return Heading(Position(document.at.file, 1), 1, ()), document.blocks


def with_sections(blocks: Blocks, lectures: tuple[str, ...] = ()) -> Blocks:
    """Close the gaps in the heading levels, so that the highest open sections.

    A section that names no lectures gets the chapter's.
    """
    typed_levels: list[int] = []
    result = []
    for block in blocks:
        if type(block) is Heading:
            typed_levels = [*(level for level in typed_levels if level < block.level), block.level]
            level = SECTION_LEVEL + len(typed_levels) - 1
            block = replace(block, level=level)
            if level == SECTION_LEVEL and block.lectures is None:
                block = replace(block, lectures=lectures)
        result.append(block)
    return tuple(result)
