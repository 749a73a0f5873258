"""Nodes to the site's HTML."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeVar

from markupsafe import Markup
from msgspec.structs import replace

from jopan.base.memory import Memory
from jopan.base.shaping import WIDE
from jopan.math import katex
from jopan.math.typeset import Request, request
from jopan.model import nodes as n
from jopan.model.book import SECTION_LEVEL, Book
from jopan.model.tree import find
from jopan.outputs.html.writer import HtmlWriter, Writable
from jopan.outputs.site import pictures
from jopan.outputs.site.addresses import Addresses
from jopan.outputs.site.listings import files_behind, is_code, listing_slug
from jopan.outputs.site.printed import Printed
from jopan.outputs.workshop import Workshop

T = TypeVar("T")
Question = tuple[Callable[[Any, str], Any], str]

LONG_TEX = 24  # Characters. A shorter inline formula fits any phone.
TAG_GAP = 1.25  # In em: a tag's brackets, and the space before it.
LATIN_WIDTH = 0.5  # In em. Other characters are taken as square.
_CELLS = '<span class="cells" style="width:{}ch">{}</span>'
_TERM = '<span class="katex-base">'
_NUMBER = '<span class="katex-tag">'
_DISPLAY_END = "</span>" * 3
_TAG = re.compile(r"\\tag\*?\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
# Browsers break here even with keep-all: 가능도(likelihood)|는, 95%|의, _|는.
_BEFORE_PARTICLE = re.compile(r"(?<=[)\]}%」』〉》】”’_#&*@^`|<=>°′″℃‰∞→√×§†™])(?=[가-힣])")
_BRACKET = re.compile(r"[(\[「『“‘]{1,3}\Z")
_PARTICLE = re.compile(r"[^\s]{1,8}")

THEME_PICTURE = '<img class="theme-picture" src="'


class SiteWriter(HtmlWriter):
    """What it writes depends on the nodes, the settings and the answers that `ask` records."""

    output = "html"
    folder = "site"

    def __init__(
        self,
        workshop: Workshop,
        book: Book,
        formulas: dict[Request, katex.ScreenFormula],
        addresses: Addresses,
        printed: Printed,
        memory: Memory,
        published: frozenset[str],
    ) -> None:
        super().__init__(workshop, book)
        self.formulas, self.addresses, self.printed = formulas, addresses, printed
        self.memory, self.published = memory, published
        self.answers: dict[Question, Any] = {}
        self.keeps_solutions_back = book.config.solutions == "back"
        self.notes: list[n.Footnote] = []

    def ask(self, question: Callable[[Any, str], T], subject: str) -> T:
        answer = self.answers[question, subject] = question(self, subject)
        return answer

    def link_to(self, anchor: str) -> tuple[str, str] | None:
        """Return an anchor's address and piece, or None if the site leaves it out."""
        location = self.addresses.locations.get(anchor)
        return (self.href(anchor), location.piece) if location else None

    def definition_of(self, term: str) -> str:
        return self.addresses.definitions.get(term, "")

    def files_of(self, picture: str) -> tuple[str, ...]:
        known = self.book.pictures.get(picture)
        return files_behind(known, self.published) if known else ()

    def printed_pages(self, slug: str) -> tuple[int, int] | None:
        entry = self.printed.units.get(slug)
        return (entry.first, entry.last) if entry else None

    def views_of(self, anchor: str) -> list[tuple[str, str, str]]:
        """Return the view, name and address of each page that shows a section."""
        location = self.addresses.locations.get(anchor)
        section = location.section if location else None
        if section is None or section.anchor != anchor or not section.lectures:
            return []
        book, addresses = self.book, self.addresses
        own = section.chapter.name or book.plain(section.chapter.title)
        return [("chapter", book.word("site-see-in", own), self.href(anchor))] + [
            (
                "lecture",
                book.word("site-see-in", book.word("lecture", lecture.number)),
                addresses.page(slug, "" if addresses.single_file else anchor),
            )
            for lecture, slug in addresses.lectures.items()
            if lecture.number in section.lectures
        ]

    def widget(self, name: str, **parts: Any) -> Markup:
        """Call one of the macros that only the site has."""
        return Markup(self.workshop.theme.call("site", name, word=self.book.word, **parts))

    def write(self, nodes: Sequence[Writable]) -> Markup:
        """Under `solutions: back`, fold the blocks of a solution that has no box."""
        if not self.keeps_solutions_back:
            return super().write(nodes)
        folded: list[Writable] = []
        for is_bare, group in groupby(nodes, self._is_bare_solution):
            run: list[Any] = list(group)
            if is_bare:
                blocks = tuple(replace(block, is_solution=False) for block in run)
                run = [n.Box(run[0].at, "sol", (), blocks, name=self.book.word("box-sol"))]
            folded += run
        return super().write(folded)

    def _is_bare_solution(self, node: Writable) -> bool:
        is_solution = getattr(node, "is_solution", False) and self.shows(node)
        return is_solution and isinstance(node, n.Block) and not isinstance(node, n.Heading | n.Box)

    def attributes(self, node: n.Element, *classes: str) -> str:
        """Any other answer, such as one in a sentence, is covered until it has the focus."""
        if node.is_solution and self.keeps_solutions_back and type(node) not in (n.Heading, n.Box):
            return f'{super().attributes(node, "covered", *classes)} tabindex="0"'
        return super().attributes(node, *classes)

    def html(self, nodes: Sequence[Writable]) -> str:
        if len(nodes) > 1 and n.Math in map(type, nodes):
            return self._write_bound(nodes)
        return super().html(nodes)

    def _write_bound(self, nodes: Sequence[Writable]) -> str:
        """Tie each formula to the bracket before it and the particle after it: x를 is one word."""
        parts = []
        bracket = ""
        for index, node in enumerate(nodes):
            if type(node) is n.Math:
                parts.append(f'<span class="bound">{bracket}{self.write_math(node)}</span>')
                bracket = ""
            elif type(node) is n.Text:
                text = node.text
                if index and type(nodes[index - 1]) is n.Math and (end := _PARTICLE.match(text)):
                    parts[-1] = (
                        f"{parts[-1].removesuffix('</span>')}{self.write_text(end[0])}</span>"
                    )
                    text = text[end.end() :]
                before_math = index + 1 < len(nodes) and type(nodes[index + 1]) is n.Math
                if before_math and (start := _BRACKET.search(text[-3:])):
                    text, bracket = text.removesuffix(start[0]), start[0]
                parts.append(self.write_text(text))
            else:
                parts.append(self.write_node(node))
        return "".join(parts)

    def write_text(self, text: str) -> str:
        return _BEFORE_PARTICLE.sub('<span class="glue"></span>', super().write_text(text))

    def preformatted(self, html: str) -> Markup:
        """A syllable takes two cells, whatever its font's own width."""
        return Markup(WIDE.sub(lambda word: _CELLS.format(2 * len(word[0]), word[0]), html))

    def href(self, anchor: str) -> str:
        return self.addresses.href(anchor)

    def reference(self, anchor: str, content: str, css: str = "ref") -> str:
        link = self.ask(SiteWriter.link_to, anchor)
        if link is None:
            return content
        piece = "" if self.addresses.single_file else f' data-piece="{escape(link[1])}"'
        return f'<a class="{css}" href="{escape(link[0])}"{piece}>{_unlinked(content)}</a>'

    def write_cross_reference(self, node: n.CrossReference) -> str:
        return self.reference(node.target, self.html(node.content))

    def outside_link(self, url: str, content: str, *classes: str) -> str:
        return super().outside_link(url, _unlinked(content), *classes)

    def write_term(self, term: n.Term) -> str:
        defining = self.ask(SiteWriter.definition_of, term.anchor)
        # With a gloss after it, even a lone formula has a neighbour.
        content = self._write_bound(term.content) if term.gloss else self.html(term.content)
        html = self.tag("dfn", term, f"{content}{self.gloss(term)}")
        return self.reference(defining, html, "ref term")

    def write_math(self, math: n.Math) -> str:
        # The styles forbid every break in and around a formula but these, between its terms.
        html = self.formulas[request(math)].html.replace(f"</span>{_TERM}", f"</span><wbr>{_TERM}")
        return f'<span class="long">{html}</span>' if len(math.tex) > LONG_TEX else html

    def write_equation(self, equation: n.Equation) -> str:
        # KaTeX ends a formula with its tags. They are set apart, to stay in view as it scrolls.
        html = self.formulas[request(equation)].html.removesuffix(_DISPLAY_END)
        formula, opening, number = html.partition(_NUMBER)
        tags = _TAG.findall(equation.tex)
        widths = [sum(LATIN_WIDTH if char.isascii() else 1 for char in tag) for tag in tags]
        return self.widget(
            "equation",
            attributes=Markup(self.attributes(equation, "equation")),
            anchors=Markup(self.row_anchors(equation)),
            body=Markup(formula + _DISPLAY_END),
            number=Markup(opening + number),
            tag_width=max(widths) + TAG_GAP if widths else 0,
        )

    def write_heading(self, heading: n.Heading) -> str:
        html = super().write_heading(heading)
        if heading.level != SECTION_LEVEL:
            return html
        views = self.ask(SiteWriter.views_of, heading.anchor)
        return f"{html}{self.widget('views', views=views)}" if views else html

    def write_box(self, box: n.Box) -> str:
        is_folded = box.kind in ("sol", "details") or (
            box.is_solution and self.keeps_solutions_back
        )
        return self.boxed("folded" if is_folded else "box", box)

    def write_code(self, code: n.Code) -> str:
        return self.widget("copyable", body=Markup(super().write_code(code)))

    def write_lab(self, lab: n.Lab) -> str:
        html = super().write_lab(lab)
        if lab.anchor and not lab.shows_code:  # The code would have had the anchor.
            return f"{self.tag('span', lab, '')}{html}"
        if lab.shows_code and lab.runs and self.addresses.archive:
            return html + str(self.widget("lab_files", href=self.addresses.archive))
        return html

    def write_table(self, table: n.Table) -> str:
        if table.listing == "ranges":
            slugs = [node.slug for node in find([table], n.PageRange)]
            if not any([self.ask(SiteWriter.printed_pages, slug) for slug in slugs]):  # noqa: C419
                return ""
        return super().write_table(table)

    def table_element(self, table: n.Table, rows: str) -> str:
        return f'<div class="scroll">{super().table_element(table, rows)}</div>'

    def write_page_range(self, node: n.PageRange) -> str:
        if not (pages := self.ask(SiteWriter.printed_pages, node.slug)):
            return ""
        first, last = pages
        return f"{first}–{last}" if node.show == "range" else str(last - first + 1)

    def padded(self, number: str, own: n.Digits, widest: n.Digits) -> str:
        # Unseen copies of the widest entry's extra characters hold the point in place.
        before = widest.whole[: len(widest.whole) - len(own.whole)]
        after = widest.fraction[len(own.fraction) :]
        return f'<span data-before="{escape(before)}" data-after="{escape(after)}">{number}</span>'

    def write_footnote(self, note: n.Footnote) -> str:
        self.notes.append(note)
        return self.widget("note_mark", id=note.anchor, number=note.number)

    def take_notes(self) -> Markup:
        """Write the footnotes met so far, and any that they cite in turn."""
        notes = [(note.anchor, note.number, self.write(note.blocks)) for note in self.notes]
        self.notes = []
        return self.widget("notes", notes=notes) if notes else Markup()

    def theme_picture(self, image: n.Image) -> str:
        """Its address starts from the top of the site, until the page's frame is written."""
        picture, inline = self.book.pictures[image.picture], self.addresses.single_file
        url = pictures.picture_url(self.workshop, picture) if inline else ""
        width, height = pictures.pixel_size(image, picture)
        css_width = pictures.css_width(image, picture)
        return (
            f'{THEME_PICTURE}{url or pictures.picture_file(picture)}" alt="{escape(image.alt)}"'
            f' width="{width}" height="{height}" style="width:{css_width or "auto"};height:auto">'
        )

    def picture(self, node: n.Figure | n.Image) -> str:
        picture, inline = self.book.pictures[node.picture], self.addresses.single_file
        files = self.ask(SiteWriter.files_of, picture.key)
        alt = self.alternative(node)
        if isinstance(node, n.Figure):
            alt = alt or self.book.plain(node.caption) or node.name
        width, height = pictures.pixel_size(node, picture)
        url = pictures.picture_url(self.workshop, picture) if inline else ""
        image = self.widget(
            "image",
            src=url or pictures.picture_file(picture),
            alt=alt or self.book.word("site-picture"),
            width=width,
            height=height,
            css_width=pictures.css_width(node, picture),
            line_art=pictures.is_line_art(self.workshop, picture),
            lazy=not inline,
        )
        if isinstance(node, n.Image):
            return image
        links = [
            (PurePosixPath(file).name, self.addresses.page(listing_slug(file)))
            for file in files
            if file == picture.source or not is_code(file)
        ]
        return self.widget("enlargeable", image=image, files=links)


class Needs(NamedTuple):
    """What the site must have besides, for some text."""

    pictures: list[str]
    previews: set[str]  # The pieces that it links to.


def needs_of(answers: dict[Question, Any]) -> Needs:
    links = (link for (ask, _), link in answers.items() if link and ask is SiteWriter.link_to)
    pictures = [picture for ask, picture in answers if ask is SiteWriter.files_of]
    return Needs(pictures, {piece for _, piece in links if piece})


def _unlinked(html: str) -> str:
    """Links cannot nest. A footnote's mark keeps its id, for the way back."""
    return re.sub(r'<a\b(?:[^>]*?( id="[^"]*"))?[^>]*>', r"<span\1>", str(html)).replace(
        "</a>", "</span>"
    )
