"""Nodes to HTML. Print and the site each add how they set math, pictures, links and notes."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from typing import Any, assert_never

from markupsafe import Markup
from msgspec.structs import replace

from jopan.model import nodes as n
from jopan.model.book import LOGO, Book
from jopan.model.lengths import parse_length
from jopan.model.tree import outputs_of, rewrite
from jopan.outputs.html.classes import classes_of
from jopan.outputs.html.highlight import highlight
from jopan.outputs.html.names import html_class
from jopan.outputs.workshop import Workshop

Writable = n.Inline | n.Block | n.Member

HEAD_ROWS = 3  # At most this many repeat when a table is divided.


class HtmlWriter(ABC):
    """Headings, figures, tables and boxes go through the macros of templates/<folder>/blocks.html
    or, where that lacks one, templates/shared/blocks.html."""

    output: n.Output
    folder: str

    def __init__(self, workshop: Workshop, book: Book) -> None:
        self.workshop, self.book = workshop, book

    def shows(self, node: n.Node) -> bool:
        return self.output in outputs_of(node)

    def write(self, nodes: Sequence[Writable]) -> Markup:
        """Return the nodes as HTML that a template will not escape."""
        return Markup(self.html(nodes))

    def html(self, nodes: Sequence[Writable]) -> str:
        return "".join([self.write_node(node) for node in nodes])

    def write_node(self, node: Writable) -> str:
        match node:  # The most frequent types come first.
            case n.Text():
                return self.write_text(node.text)
            case n.Math():
                return self.write_math(node)
            case n.CrossReference():
                return _with_tooltip(self.write_cross_reference(node), node.tooltip)
            case n.Element() if self.output not in node.outputs:
                return ""
            case n.Paragraph():
                return self.tag("p", node, self.html(node.content))
            case n.Span():
                return self.write_span(node)
            case n.Equation():
                return self.write_equation(node)
            case n.Term():
                return self.write_term(node)
            case n.Strong():
                return f"<strong>{self.html(node.content)}</strong>"
            case n.Item():
                return self.write_item(node)
            case n.Box():
                return self.write_box(node)
            case n.Heading():
                return self.write_heading(node)
            case n.CodeSpan():
                return f"<code>{self.write_text(node.text)}</code>"
            case n.Figure():
                body = self.picture_or_link(node)
                return self.macro("figure", node, body=body, caption=self.write(node.caption))
            case n.List():
                return self.write_list(node)
            case n.Table():
                return self.write_table(node)
            case n.Footnote():
                return self.write_footnote(node)
            case n.Emphasis():
                return f"<em>{self.html(node.content)}</em>"
            case n.Strikeout():
                return f"<s>{self.html(node.content)}</s>"
            case n.Subscript():
                return f"<sub>{self.html(node.content)}</sub>"
            case n.Superscript():
                return f"<sup>{self.html(node.content)}</sup>"
            case n.Break():
                return "<br>"
            case n.Link():
                content = self.html(node.content)
                link = self.outside_link(node.address.text, content, *classes_of(node))
                return _with_tooltip(link, node.tooltip)
            case n.Image():
                return self.write_image(node)
            case n.PageRange():
                return self.write_page_range(node)
            case n.Code():
                return self.write_code(node)
            case n.Lab():
                return self.write_lab(node)
            case n.Printout():
                text = escape(node.text.expandtabs(), quote=False)  # No font draws a tab.
                return self.macro("output", node, body=self.preformatted(text))
            case n.Group():
                caption, body = self.write(node.caption), self.in_columns(node)
                name = "figure" if node.of == "figure" else "table"  # Its caption is above.
                return self.macro(name, node, body=body, caption=caption)
            case n.Div() if node.space:
                height = f' style="height: {escape(node.space)}"'
                return f"<div{height}></div>" if self.output == "pdf" else ""
            case n.Div():
                title = f'<p class="div-title">{self.html(node.title)}</p>' if node.title else ""
                return self.tag("div", node, f"{title}{self.in_columns(node)}")
            case n.Quote():
                return self.tag("blockquote", node, self.html(node.blocks))
            case n.Definitions():
                return self.tag("dl", node, self.html(node.entries))
            case n.Defined():
                return self.tag("dt", node, self.html(node.content))
            case n.Definition():
                return self.tag("dd", node, self.html(node.blocks))
            case n.Rule():
                return "<hr>"
            case n.PageBreak():
                return self.tag("div", node, "")
            case n.Row():
                return self.write_row(node)
            case n.Cell():
                return self.write_cell(node, "td")
            case n.Value() | n.Reference() | n.Include():
                raise AssertionError(f"{node.at}: resolving left a {type(node).__name__}")
            case _:
                assert_never(node)

    def title(self, title: Sequence[n.Inline]) -> Markup:
        """Write a title again, for a list or a running head: without notes, anchors and links."""
        if len(title) == 1 and type(title[0]) is n.Text:  # As most of a menu's are.
            return Markup(self.write_text(title[0].text))
        return self.write(_inert(title))

    def in_columns(self, node: n.Group | n.Div) -> Markup:
        if node.columns == 1:
            return self.write(node.blocks)
        cells = [f"<div>{html}</div>" for block in node.blocks if (html := self.html([block]))]
        cells += ["<div></div>"] * (-len(cells) % node.columns)
        rows = (cells[at : at + node.columns] for at in range(0, len(cells), node.columns))
        return Markup("".join(f'<div class="side-by-side">{"".join(row)}</div>' for row in rows))

    def tag(self, name: str, node: n.Element, content: str, *classes: str) -> str:
        return f"<{name}{self.attributes(node, *classes)}>{content}</{name}>"

    def macro(self, name: str, node: n.Element, *classes: str, **parts: Any) -> str:
        attributes = Markup(self.attributes(node, *classes))
        return self.workshop.theme.call(
            self.folder, name, node=node, attributes=attributes, **parts
        )

    def attributes(self, node: n.Element, *classes: str) -> str:
        """Return a node's id and class attributes, with `classes` before its own."""
        text = f' id="{escape(node.anchor)}"' if node.anchor else ""
        if names := [*classes, *classes_of(node)]:
            text += f' class="{escape(" ".join(dict.fromkeys(names)))}"'
        return text

    def write_text(self, text: str) -> str:
        return escape(text, quote=False)

    def verbatim(self, html: str) -> str:
        return html

    def preformatted(self, html: str) -> Markup:
        return Markup(self.verbatim(html))

    def write_image(self, image: n.Image) -> str:
        html, classes = (
            self.picture_or_link(image),
            " ".join(map(html_class, image.authored.classes)),
        )
        return f'<span class="{escape(classes)}">{html}</span>' if classes else html

    def image(self, name: str, width: str = "", height: str = "", alt: str = "") -> Markup:
        """Show a picture that a template names by its path from the book's root."""
        if name == LOGO or name not in self.book.theme_images:
            raise LookupError(f'w.image takes a file\'s name in quotes; "{name}" is not written so')
        for length in filter(None, (width, height)):
            if not parse_length(length):
                raise ValueError(f'"{length}" is not a length, such as "20mm" or "50%"')
        image = replace(self.book.theme_images[name], width=width, height=height, alt=alt)
        return self._theme_picture(image)

    def logo(self, width: str, height: str) -> Markup:
        """Show the logo, if there is one, as large as fits within this size."""
        if not (logo := self.book.logo):
            return Markup()
        alt = self.book.word("logo")
        return self._theme_picture(replace(logo, width=width, height=height, alt=alt))

    def _theme_picture(self, image: n.Image) -> Markup:
        return Markup(self.theme_picture(image) if image.picture else "")

    def theme_picture(self, image: n.Image) -> str:
        return self.picture(image)

    def write_span(self, span: n.Span) -> str:
        content, attributes = self.html(span.content), self.attributes(span)
        return f"<span{attributes}>{content}</span>" if attributes else content

    def write_term(self, term: n.Term) -> str:
        return self.tag("dfn", term, f"{self.html(term.content)}{self.gloss(term)}")

    def gloss(self, term: n.Term) -> str:
        if not term.gloss or self.output not in term.gloss_outputs:
            return ""
        return f'<span class="gloss">{self.write_text(term.gloss)}</span>'

    def outside_link(self, url: str, content: str, *classes: str) -> str:
        names = escape(" ".join(("outside", *classes)))
        return f'<a class="{names}" href="{escape(url)}">{content}</a>'

    def write_cross_reference(self, node: n.CrossReference) -> str:
        content = self.html(node.content)
        if self.output not in self.book.targets[node.target].outputs:
            return f"<span>{content}</span>"  # Set as the link will be, so no sheet changes then.
        return f'<a class="ref" href="{escape(self.href(node.target))}">{content}</a>'

    def row_anchors(self, equation: n.Equation) -> str:
        return "".join(f'<span id="{escape(anchor)}"></span>' for anchor in equation.row_anchors)

    def write_list(self, node: n.List, *classes: str) -> str:
        if node.start is None:
            return self.tag("ul", node, self.html(node.items), *classes)
        counter = ""
        if node.start != 1:  # Print has no browser to read `start`, and counts as CSS says.
            counter = f' start="{node.start}" style="counter-reset: list-item {node.start - 1}"'
        return f"<ol{counter}{self.attributes(node, *classes)}>{self.html(node.items)}</ol>"

    def write_item(self, item: n.Item) -> str:
        content = '<div class="step-in">' * item.depth + self.html(item.blocks)
        marker = f" style=\"list-style-type: '{item.marker} '\"" if item.marker else ""
        return f"<li{marker}{self.attributes(item)}>{content}{'</div>' * item.depth}</li>"

    def write_heading(self, heading: n.Heading) -> str:
        return self.macro("heading", heading, title=self.write(heading.title))

    def write_box(self, box: n.Box) -> str:
        return self.boxed("box", box)

    def boxed(self, macro: str, box: n.Box, ending: str = "") -> str:
        """Write a box through a macro, with the HTML `ending` below its blocks."""
        title = self.write(box.title)
        body = self.write(box.blocks) + Markup(ending)
        return self.macro(macro, box, "box", title=title, body=body)

    def alternative(self, node: n.Pictured) -> str:
        """Return a picture's alternative text, as this output has it."""
        if not node.description:
            return node.alt
        shown = rewrite(
            node.description, (n.Span,), lambda s: s if self.shows(s) else n.Break(s.at)
        )
        return " ".join(self.book.plain(shown).split())

    def picture_or_link(self, node: n.Figure | n.Image) -> Markup:
        if node.picture:
            html = self.picture(node)
            return Markup(_with_tooltip(html, node.tooltip, "<img "))
        # It is on the web, or its script did not run.
        alt = self.alternative(node) if isinstance(node, n.Image) else ""
        label, url = self.write_text(alt or node.address.text), node.address.remote
        return Markup(self.outside_link(url, label) if url else label)

    def write_table(self, table: n.Table) -> str:
        caption, classes = self.write(table.caption), self.row_classes(table)
        rows = [self.write_row(row, *classes.get(i, ())) for i, row in enumerate(table.rows)]
        heads = len(list(itertools.takewhile(lambda row: row.head, table.rows[:HEAD_ROWS])))
        head = f"<thead>{''.join(rows[:heads])}</thead>" if heads else ""
        body = self.table_element(table, f"{head}<tbody>{''.join(rows[heads:])}</tbody>")
        return self.macro("table", table, body=Markup(body), caption=caption)

    def table_element(self, table: n.Table, rows: str) -> str:
        return f"<table>{rows}</table>"

    def row_classes(self, table: n.Table) -> dict[int, tuple[str, ...]]:
        """Return the classes that this output adds to rows, by their index."""
        return {}

    def write_row(self, row: n.Row, *classes: str) -> str:
        if not self.shows(row):
            return ""
        tag = "th" if row.head else "td"
        cells = "".join([self.write_cell(cell, tag) for cell in row.cells])
        return self.tag("tr", row, cells, *classes)

    def write_cell(self, cell: n.Cell, tag: str) -> str:
        align = [cell.align] if cell.align and not cell.numeric else []
        attributes = self.attributes(cell, *align)
        content = self.html(cell.content) if self.shows(cell) else ""
        if cell.colspan != 1:
            attributes += f' colspan="{cell.colspan}"'
        if cell.rowspan != 1:
            attributes += f' rowspan="{cell.rowspan}"'
        if content and cell.digits and cell.widest:
            return f"<{tag}{attributes}>{self.padded(content, cell.digits, cell.widest)}</{tag}>"
        return f"<{tag}{attributes}>{content}</{tag}>"

    def write_code(self, code: n.Code) -> str:
        html = highlight(self.workshop.cache, code.text, code.language)
        return self.macro("code", code, body=self.preformatted(html))

    def write_lab(self, lab: n.Lab) -> str:
        if not lab.shows_code:
            return self.html(lab.results)
        return self.html(
            [
                n.Code(lab.at, lab.code, lab.language, anchor=lab.anchor, authored=lab.authored),
                *lab.results,
            ]
        )

    @abstractmethod
    def href(self, anchor: str) -> str: ...

    @abstractmethod
    def picture(self, node: n.Figure | n.Image) -> str: ...

    @abstractmethod
    def padded(self, number: str, own: n.Digits, widest: n.Digits) -> str:
        """Pad a number's HTML, so that its point lines up with the others in its column."""

    @abstractmethod
    def write_math(self, math: n.Math) -> str: ...

    @abstractmethod
    def write_equation(self, equation: n.Equation) -> str: ...

    @abstractmethod
    def write_footnote(self, note: n.Footnote) -> str: ...

    @abstractmethod
    def write_page_range(self, node: n.PageRange) -> str: ...


def _with_tooltip(html: str, tooltip: str, tag: str = "<a ") -> str:
    return str(html).replace(tag, f'{tag}title="{escape(tooltip)}" ', 1) if tooltip else html


def _inert(title: Sequence[n.Inline]) -> n.Inlines:
    kept: list[n.Inline] = []
    for node in title:
        if isinstance(node, n.Span | n.Term | n.Link | n.CrossReference):
            kept.append(n.Span(node.at, _inert(node.content), outputs=outputs_of(node)))
        elif isinstance(node, n.Styled):
            kept.append(replace(node, content=_inert(node.content)))
        elif not isinstance(node, n.Footnote):
            kept.append(node)
    return tuple(kept)
