"""The parts of the printed book, in order, each rendered by its template."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from jopan.base import fonts
from jopan.base.files import digest, engine_digest
from jopan.math.formula import Formula
from jopan.math.typeset import Request
from jopan.model.book import Book, Chapter, Part
from jopan.model.config import Config
from jopan.model.geometry import MM, Geometry
from jopan.model.handout import Sheets
from jopan.model.nodes import Text
from jopan.outputs.print.html.folio_lists import ListLines
from jopan.outputs.print.html.homework import HomeworkWriter
from jopan.outputs.print.html.sizing import Sizer
from jopan.outputs.print.html.styles import print_styles
from jopan.outputs.print.html.writer import PrintWriter
from jopan.outputs.print.lines.inserts import Insert
from jopan.outputs.print.sides.model import Unit
from jopan.outputs.print.sides.origins import Origins
from jopan.outputs.workshop import Workshop

INDEX_COLUMN = 70 * MM  # At least, with its gutter.
TERMS_PER_BLOCK = 4  # This many lines of the index take as long to lay out as a block.
_ENGINE = ("outputs/print/**/*.py", "base/*fonts.py", "base/shaping.py", "model/geometry.py")
_CHAPTER_TEMPLATES = (
    "templates/print/chapter.html",
    "templates/print/unit.html",
    "templates/print/entries.html",
    "templates/print/blocks.html",
    "templates/shared/blocks.html",
)

UnitGroup = Literal["front", "parts", "chapters", "back", "end"]


@dataclass
class UnitPlan:
    """What a unit is. The anchor of its first page is "unit:" and its slug."""

    slug: str
    template: str
    title: str
    group: UnitGroup
    chapter: Chapter | None = None
    part: Part | None = None
    sheets: Sheets | None = None  # Of a handout.


class EncodedUnit(NamedTuple):
    unit: bytes  # A Unit, as MessagePack.
    key: str  # Of its layout, in the cache.
    origins: Origins


def plan_units(book: Book) -> list[UnitPlan]:
    book, config = book.in_print, book.config

    def of_chapter(chapter: Chapter, group: UnitGroup) -> UnitPlan:
        return UnitPlan(chapter.slug, "chapter", book.plain(chapter.title), group, chapter)

    def generated(slug: str, group: UnitGroup) -> UnitPlan:
        return UnitPlan(slug, slug, book.word(slug), group)

    front = [of_chapter(chapter, "front") for chapter in book.front]
    plans = [UnitPlan("cover", "cover", book.plain(book.title), "front")] if config.cover else []
    plans += [plan for plan in front if plan.slug == "preface"]
    if config.contents:
        plans.append(generated("contents", "front"))
    plans += [plan for plan in front if plan.slug != "preface"]
    openings = {part.written[0]: part for part in book.parts if part.written and config.part_pages}
    for chapter in book.body:
        if part := openings.get(chapter):
            plans.append(
                UnitPlan(f"part-{part.number}", "part", book.plain(part.title), "parts", part=part)
            )
        plans.append(of_chapter(chapter, "chapters" if chapter.role == "chapter" else "back"))
    written = {chapter.slug: chapter for chapter in book.back}
    for slug, _ in book.back_matter():
        plans.append(
            of_chapter(written[slug], "back") if slug in written else generated(slug, "back")
        )
    if config.colophon:
        plans.append(generated("colophon", "end"))
    return plans


class UnitRenderer:
    def __init__(
        self,
        workshop: Workshop,
        book: Book,
        formulas: dict[Request, Formula],
        plans: list[UnitPlan],
    ) -> None:
        self.workshop, self.book, self.formulas, self.plans = workshop, book, formulas, plans
        styles = print_styles(workshop, book.fonts)
        self.sheets, self.sizer = styles.sheets, Sizer(book.config.geometry, styles, formulas)

    def render(self, plan: UnitPlan, list_lines: ListLines) -> EncodedUnit:
        """A chapter that is as it was in the last build is not rendered again."""
        render = partial(self._render, plan, list_lines)
        if plan.template != "chapter" or not self._beyond_chapter:
            return render()
        memory, report = self.workshop.cache.memory, self.workshop.report
        return memory.step(("unit", plan.chapter), (plan, self._beyond_chapter), render, report)

    @cached_property
    def _beyond_chapter(self) -> object:
        """Return what a chapter's HTML takes from outside the chapter and the book's settings.

        It is None if the book has its own template for chapters, which may read anything.
        """
        theme = self.workshop.theme
        if not all(map(theme.is_default, _CHAPTER_TEMPLATES)):
            return None
        unprinted = {a for a, target in self.book.targets.items() if "pdf" not in target.outputs}
        return unprinted, self.sheets, [*map(theme.read, _CHAPTER_TEMPLATES)]

    def _render(self, plan: UnitPlan, list_lines: ListLines) -> EncodedUnit:
        book = self.book
        tools = (self.workshop, book, self.formulas, self.sizer, list_lines)
        if plan.sheets and plan.sheets.space:
            writer: PrintWriter = HomeworkWriter(plan.sheets, *tools)
        else:
            writer = PrintWriter(*tools)
        html = self.workshop.theme.render(
            f"print/{plan.template}.html",
            book=book if plan.sheets else book.in_print,  # Its chapters are those of the units.
            config=book.config,
            word=book.word,
            w=writer,
            unit=plan,
            units=self.plans,
            chapter=plan.chapter,
            part=plan.part,
        )
        sheets = {"katex": fonts.katex_css()} | self.sheets if writer.falls_back else self.sheets
        geometry = book.config.geometry
        if plan.slug == "index":  # Its lines are short.
            geometry = replace(geometry, columns=max(1, int(geometry.text_width / INDEX_COLUMN)))
        encoded = _encoded(html, sheets, writer.inserts, geometry, book.config)
        key = digest("layout", engine_digest(*_ENGINE), encoded)
        return EncodedUnit(encoded, key, writer.origins)


def sample_unit(workshop: Workshop, book: Book) -> bytes:
    """Return a paragraph in the book's styles, with each syllable of the chapter just saved."""
    chapter = _just_saved(workshop.sources.root, book, book.chapters)
    used = set("".join(node.text for node in chapter.find(Text)) if chapter else "")
    html = f"<p>{''.join(char for char in used if '가' <= char <= '힣')}</p>"
    sheets = print_styles(workshop, book.fonts).sheets
    return _encoded(html, sheets, [], book.config.geometry, book.config)


def _encoded(
    html: str, sheets: dict[str, str], inserts: list[Insert], geometry: Geometry, config: Config
) -> bytes:
    sheets = sheets | {"geometry": _page_rules(geometry)}
    unit = Unit(html, sheets, inserts, geometry, str(config.lang), config.whole_words)
    return msgspec.msgpack.encode(unit)


def _page_rules(geometry: Geometry) -> str:
    height = f"{geometry.text_height}pt"
    wide = "".join(
        f"@page {name} {{ size: {geometry.text_width}pt {height} }}"
        for name in ("wide", "wide-float", "head")
    )
    return f"@page {{ size: {geometry.column_width}pt {height}; margin: 0 }} {wide}"


def by_urgency(root: Path, book: Book, plans: list[UnitPlan]) -> list[UnitPlan]:
    """Put first the chapter just saved, and then the longest, so that workers finish together."""

    def size(plan: UnitPlan) -> int:
        if plan.chapter:
            return len(plan.chapter.blocks)
        return (
            sum(len(group.terms) for group in book.index) // TERMS_PER_BLOCK
            if plan.slug == "index"
            else 0
        )

    latest = _just_saved(root, book, [plan.chapter for plan in plans if plan.chapter])
    return sorted(plans, key=lambda plan: (not latest or plan.chapter is not latest, -size(plan)))


def _just_saved(root: Path, book: Book, chapters: list[Chapter]) -> Chapter | None:
    written = (chapter for chapter in chapters if chapter.file != book.file)
    return max(written, key=lambda chapter: (root / chapter.file).stat().st_mtime, default=None)
