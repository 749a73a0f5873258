"""The HTML of one unit for print: formulas and page numbers become inserts, and figures float."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal
from urllib.parse import quote

from markupsafe import Markup

from jopan.base.fonts import missing_glyphs
from jopan.math.formula import Formula
from jopan.math.typeset import Request, request
from jopan.model import nodes as n
from jopan.model.book import Book, Chapter, IndexEntry, IndexGroup
from jopan.model.plain import own_text
from jopan.model.tree import children
from jopan.outputs.html.writer import HtmlWriter
from jopan.outputs.print.html.folio_lists import ListLines, in_print, lines_for
from jopan.outputs.print.html.sizing import Sizer
from jopan.outputs.print.lines import inserts
from jopan.outputs.print.lines.inserts import FOLIOS_IN_SLOT, Display, Insert, Pad, Slot
from jopan.outputs.print.pdf.svg_fonts import lacking
from jopan.outputs.print.sides.origins import Origins
from jopan.outputs.workshop import Workshop

COLUMN_GAP = 6  # In pt, between blocks that stand side by side, as in print.css.
FLOATING_ROWS = 20  # A longer table runs on with the text.
JOINED_ROWS = 8  # A cell that spans more may be divided between columns.
WAITING_BLOCKS = 20  # A float has found its place within this many blocks.
LONG_NUMBER = 100  # A list that counts this far needs a wider margin.
_WITHOUT_ORIGIN = frozenset((n.Span, n.Term, n.Row))
_MATHML = re.compile(r'<span class="katex-mathml">.*?</math></span>', re.DOTALL)


class PrintWriter(HtmlWriter):
    output = "pdf"
    folder = "print"

    def __init__(
        self,
        workshop: Workshop,
        book: Book,
        formulas: dict[Request, Formula],
        sizer: Sizer,
        list_lines: ListLines,
    ) -> None:
        super().__init__(workshop, book)
        self.formulas, self.sizer, self.geometry = formulas, sizer, book.config.geometry
        self.list_lines = list_lines
        self.inserts: list[Insert] = []
        self.origins = Origins()
        self.floats: list[Markup] = []
        self.falls_back = False  # Whether a formula needs KaTeX's style sheet.
        self._math: dict[Request, str] = {}
        self._notes: list[n.Footnote] = []  # To be set below the current block.
        self._floating = False
        self._in_header = False  # Of a table: it repeats, so its notes follow the table.
        self._since_table = WAITING_BLOCKS
        self._room = self.geometry.column_width

    def flow(self, blocks: Sequence[n.Block]) -> Markup:
        """Write the blocks of the running text, leaving a marker where each float belongs."""
        parts: list[Markup] = []
        for block in filter(self.shows, blocks):
            wide = self.geometry.columns > 1 and self._is_wide(block)
            self._floating = wide or self._floats(block)
            self._room = self.geometry.text_width if wide else self.geometry.column_width
            floating_table = self._floating and isinstance(block, n.Table)
            self._since_table = 0 if floating_table else self._since_table + 1
            html = self.with_notes([block])
            if self._floating:
                kind, key = "wide-float" if wide else "float", len(self.floats)
                if isinstance(block, n.Figure | n.Table | n.Group) and not block.name:
                    kind += " unnumbered"
                self.floats.append(Markup(f'<div class="{kind}" data-float="{key}">{html}</div>'))
                html = Markup(f'<div class="float-marker" data-marker="{key}"></div>')
            parts.append(html)
        self._floating = False
        return Markup("\n").join(parts)

    def with_notes(self, blocks: Sequence[n.Block]) -> Markup:
        """Write blocks, and below them the notes that cannot stand at the foot of a column."""
        html = self.write(blocks)
        while self._notes:
            note = self._notes.pop(0)
            html += Markup(self.macro("note", note, body=self.write(note.blocks)))
        return html

    def opening(self, chapter: Chapter) -> tuple[list[n.Block], list[n.Block]]:
        """Split an introduction into what stands on the title page, and the rest."""
        count = self.sizer.lead_length(chapter.intro, len(chapter.sections))
        return list(chapter.intro[:count]), list(chapter.intro[count:])

    def list_columns(self, chapter: Chapter) -> int:
        return self.sizer.list_columns(len(chapter.sections))

    def head(self, title: Sequence[n.Inline]) -> Markup:
        return self.title(self.sizer.running_head(title))

    def _floats(self, block: n.Block) -> bool:
        if isinstance(block, n.Figure) or (isinstance(block, n.Group) and block.of == "figure"):
            return True
        if not isinstance(block, n.Table) or not block.name:
            return False  # It can be divided, so it leaves no hole.
        # A long table floats only to stay behind one that may be waiting.
        rows = len(block.rows) + 1 if block.caption else len(block.rows)
        return rows <= FLOATING_ROWS or self._since_table < WAITING_BLOCKS

    def _is_wide(self, block: n.Block) -> bool:
        if isinstance(block, n.Table):
            return block.wide or self.sizer.needs_whole_page(block)
        return isinstance(block, n.Figure | n.Group) and block.wide

    def insert(self, item: Insert) -> str:
        self.inserts.append(item)
        return chr(inserts.FIRST + len(self.inserts) - 1)

    def page_of(self, *anchors: str, bold: str = "") -> str:
        """Leave room for the pages of these anchors. The page of `bold` stands out."""
        shown = sorted(in_print(self.book, anchors), key=lambda anchor: anchor != bold)
        lines = range(self.list_lines.get(frozenset(shown)) or lines_for(len(shown)))
        slots = (Slot("pages", shown, "leader", at * FOLIOS_IN_SLOT, bold=bold) for at in lines)
        return Markup("<br>").join(map(self.insert, slots))

    def printed(self, index: list[IndexGroup]) -> list[tuple[str, list[IndexEntry]]]:
        """Return the index without the terms that only the site has."""
        groups = ((g.letter, [t for t in g.terms if "pdf" in t.defining]) for g in index)
        return [(letter, terms) for letter, terms in groups if terms]

    def folio(self, align: Literal["left", "right"]) -> str:
        return self.insert(Slot("folio", [], align))

    def total_pages(self) -> str:
        return self.insert(Slot("total", [], "left"))

    def attributes(self, node: n.Element, *classes: str) -> str:
        known = super().attributes(node, *classes)
        if isinstance(node, n.Figure | n.Table | n.Group) and node.name:
            counter = node.of if isinstance(node, n.Group) else type(node).__name__.lower()
            known += f' data-counter="{counter}"'  # Floats keep their place in its order.
        return known if type(node) in _WITHOUT_ORIGIN else known + self._origin(node)

    def _origin(self, node: n.Node) -> str:
        """Return the attribute that says where a block was typed, for `jopan check`."""
        return f' data-at="{self.origins.number(node.at)}"' if node.at.line else ""

    def write_text(self, text: str) -> str:
        return self.verbatim(escape(text, quote=False))

    def verbatim(self, html: str) -> str:
        return inserts.PATTERN.sub("\ufffd", html)  # An author's own must not pass for an insert.

    def href(self, anchor: str) -> str:
        return f"#{quote(anchor)}"

    def write_math(self, math: n.Math | n.Equation) -> str:
        if (key := request(math)) not in self._math:
            formula = self.formulas[key]
            if formula.fallback:
                self.falls_back = True
                html = f'<span role="math" aria-label="{escape(formula.text)}">{formula.fallback}'
                self._math[key] = self.verbatim(_MATHML.sub("", html)) + "</span>"
            elif isinstance(math, n.Equation):
                self._math[key] = self.insert(Display(formula))
            else:
                self._math[key] = "".join(map(self.insert, inserts.formula_parts(formula)))
        return self._math[key]

    def write_equation(self, equation: n.Equation) -> str:
        content = self.row_anchors(equation) + self.write_math(equation)
        return self.tag("div", equation, content, "equation")

    def in_columns(self, node: n.Group | n.Div) -> Markup:
        room = self._room
        if node.columns > 1:
            self._room = room / node.columns - COLUMN_GAP
        html = super().in_columns(node)
        self._room = room
        return html

    def picture(self, node: n.Figure | n.Image) -> str:
        picture = self.book.pictures[node.picture]
        width, height = self.sizer.picture(node, picture, self._room)
        is_svg = picture.format == "svg" and not picture.drawn
        if is_svg and (chars := lacking(picture.data, self.book.fonts)):
            self.workshop.report.warning_at(node.at, missing_glyphs(chars))
        alt = self.alternative(node).strip()
        if isinstance(node, n.Figure):
            alt = alt or self._spoken(node.caption).strip() or node.name
        alt = escape(alt or node.tooltip or self.book.word("site-picture"))
        return f'<img src="picture:{picture.key},{width:.3f},{height:.3f}" alt="{alt}">'

    def _spoken(self, nodes: Iterable[n.Node]) -> str:
        """Return the printed words of a caption as one line, without its footnotes."""
        return "".join(
            self.formulas[request(node)].text
            if isinstance(node, n.Math)
            else own_text(node) + self._spoken(children(node))
            for node in nodes
            if self.shows(node) and not isinstance(node, n.Footnote)
        )

    def write_list(self, node: n.List, *classes: str) -> str:
        if node.start is not None and node.start + len(node.items) > LONG_NUMBER:
            classes += ("long-numbers",)
        return super().write_list(node, *classes)

    def table_element(self, table: n.Table, rows: str) -> str:
        return f"<table{self._origin(table)}>{rows}</table>"

    def row_classes(self, table: n.Table) -> dict[int, tuple[str, ...]]:
        """Mark the rows that a cell reaches down into, which stay with the row above."""
        classes: dict[int, tuple[str, ...]] = {}
        for index, row in enumerate(table.rows):
            span = max((cell.rowspan for cell in row.cells), default=1)
            if span <= JOINED_ROWS:
                classes |= dict.fromkeys(range(index + 1, index + span), ("spanned",))
        return classes

    def write_row(self, row: n.Row, *classes: str) -> str:
        self._in_header = row.head
        html = super().write_row(row, *classes)
        self._in_header = False
        return html

    def padded(self, number: str, own: n.Digits, widest: n.Digits) -> str:
        before = self._pad(widest.whole, own.whole)
        return f"{before}{number}{self._pad(widest.fraction, own.fraction)}"

    def _pad(self, widest: str, own: str) -> str:
        return "" if widest == own else self.insert(Pad(widest, own))

    def write_footnote(self, note: n.Footnote) -> str:
        if self._floating or self._in_header or self.sizer.is_long_note(note):
            self._notes.append(note)
            return f'<span class="note-call">{note.number}</span>'
        body = self.write(note.blocks)
        return f'<span class="footnote" data-number="{note.number}">{body}</span>'

    def write_page_range(self, node: n.PageRange) -> str:
        if node.show != "page":
            return self.insert(Slot(node.show, [node.slug]))
        pattern = f"{node.word} {self.book.words['page']}".lstrip()
        return self.insert(Slot("pages", [node.slug], "right" if node.word else "left", 0, pattern))

    def solutions(self, blocks: Sequence[n.Block], file: str = "") -> Markup:
        """Templates may name the chapter's `file`, but each block knows its own."""
        return self.flow(blocks)
