"""Sets the nodes in the HTML that their author had in mind, and marks those unseen there."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any
from xml.etree import ElementTree

from msgspec.structs import replace

from jopan.base.diagnostics import Diagnostic, Report
from jopan.model import nodes as n
from jopan.model.colors import UNSEEN_HINT
from jopan.model.tree import children, find, with_children
from jopan.read.markdown.around import as_tag
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.tidy import is_blank
from jopan.read.styles.cascade import Unseen, may_hide, unseen_elements
from jopan.read.styles.sheets import read_rules

_NAMES: dict[type[n.Node], str] = {
    n.Paragraph: "p",
    n.Span: "span",
    n.Term: "dfn",
    n.Link: "a",
    n.Image: "img",
    n.Figure: "img",
    n.Emphasis: "em",
    n.Strong: "strong",
    n.Strikeout: "del",
    n.CodeSpan: "code",
    n.Code: "pre",
    n.Item: "li",
    n.Quote: "blockquote",
    n.Table: "table",
    n.Row: "tr",
    n.Cell: "td",
    n.Definitions: "dl",
    n.Defined: "dt",
    n.Definition: "dd",
}
_CLASS_OPTIONS = ("classes", "class-source", "class-output")  # Of a cell.
# What jopan and other tools put around a page's text, and so what a selector may start with.
_FRAME = (
    n.Around("body", (("class", "chapter-unit quarto-light"),)),
    n.Around("div", (("id", "quarto-content"), ("class", "book-body main-container reveal"))),
    n.Around("main", (("id", "site--main"), ("class", "content page-inner page-content"))),
    n.Around(
        "article",
        (
            ("id", "quarto-document-content"),
            ("class", "post-content markdown-body bd-article rendered_html jp-RenderedHTMLCommon"),
        ),
    ),
)


def with_unseen_withheld(
    nodes: tuple[Any, ...], sheets: Sequence[str], is_styled: bool, report: Report
) -> tuple[Any, ...]:
    rules = [rule for sheet in sheets for rule in read_rules(sheet)]
    names = _names_in(nodes)
    rules = [rule for rule in rules if not rule.names or not names.isdisjoint(rule.names)]
    if not is_styled and not any(may_hide(rule.declarations) for rule in rules):
        return nodes
    page = _Page(nodes)
    unseen = unseen_elements(page.root, rules, page.frame)
    if not unseen:
        return nodes
    return _Marker(page, unseen, report).marked(nodes)


def _names_in(nodes: tuple[n.Node, ...]) -> set[str]:
    """Return every class and id, so that the rules for others need not be compiled."""
    elements = list(find(nodes, n.Element))
    tags = {*_FRAME, *(tag for node in elements for tag in node.authored.within)}
    typed = [*map(_attributes, elements), *(dict(tag.attributes) for tag in tags)]
    return {
        "",
        *(name for of in typed for key in ("class", "id") for name in of.get(key, "").split()),
    }


def _attributes(node: n.Node) -> dict[str, str]:
    if not isinstance(node, n.Element):
        return {}
    typed = dict(node.authored.attributes)
    classes = [*node.authored.classes, *([node.kind] if isinstance(node, n.Box) else [])]
    classes += (typed[key] for key in _CLASS_OPTIONS if key in typed)
    spelt_as_pandoc = {f"data-{key}": value for key, value in typed.items()}
    return spelt_as_pandoc | typed | {"id": node.anchor, "class": " ".join(classes)}


def _name(node: n.Node) -> str:
    if isinstance(node, n.Heading):
        return f"h{node.level}"
    if isinstance(node, n.List):
        return "ul" if node.start is None else "ol"
    return _NAMES.get(type(node), "div" if isinstance(node, n.Element) else "")


class _Page:
    """The nodes as the HTML that their author had in mind."""

    def __init__(self, nodes: tuple[n.Node, ...]) -> None:
        self.root = ElementTree.Element("html")
        self.frame = [self.root]
        for tag in _FRAME:
            self.frame.append(
                ElementTree.SubElement(self.frame[-1], tag.name, dict(tag.attributes))
            )
        self.elements: list[ElementTree.Element] = []  # Of each node, in reading order.
        self.chapters: dict[ElementTree.Element, ElementTree.Element] = {}  # By their titles.
        self._add(self.frame[-1], nodes, 0)

    def _add(self, parent: ElementTree.Element, nodes: Sequence[n.Node], depth: int) -> None:
        """`depth` is how many of the tags around each node have been added."""

        def tag_of(node: n.Node) -> tuple[n.Around, ...]:
            return node.authored.within[depth : depth + 1] if isinstance(node, n.Element) else ()

        sections = [(0, parent)]  # Those that are open, with their levels.
        for tags, group in groupby(nodes, tag_of):
            if tags:
                around = ElementTree.SubElement(sections[-1][1], tags[0].name)
                around.attrib.update(tags[0].attributes)
                self._add(around, list(group), depth + 1)
                continue
            for node in group:
                name, attributes = _name(node), _attributes(node)
                is_own_tag = bool(depth) and parent.tag == name and len(nodes) == 1
                if isinstance(node, n.Heading) and not is_own_tag:
                    while sections[-1][0] >= node.level:  # Pandoc gives its classes to its section.
                        sections.pop()
                    section = ElementTree.SubElement(sections[-1][1], "section", attributes)
                    sections.append((node.level, section))
                element = sections[-1][1]
                if name and not (is_own_tag and not any(attributes.values())):
                    element = ElementTree.SubElement(element, name, attributes)
                if name == "h1" and parent is self.frame[-1]:
                    self.chapters[element] = sections[-1][1]
                self.elements.append(element)
                self._add_children(element, node)

    def _add_children(self, element: ElementTree.Element, node: n.Node) -> None:
        if not isinstance(node, n.Table):
            self._add(element, children(node), 0)
            return
        self._add(ElementTree.SubElement(element, "caption"), node.caption, 0)
        for is_head, rows in groupby(node.rows, lambda row: row.head):
            part = ElementTree.SubElement(element, "thead" if is_head else "tbody")
            self._add(part, list(rows), 0)
            for cell in part.iter("td") if is_head else ():
                cell.tag = "th"


class _Marker:
    def __init__(
        self, page: _Page, unseen: dict[ElementTree.Element, Unseen], report: Report
    ) -> None:
        self.elements: Iterator[ElementTree.Element] = iter(page.elements)
        self.chapters, self.unseen, self.report = page.chapters, unseen, report
        self.shown = 0  # How many texts and pictures have been seen to show.
        self.found: list[tuple[n.Node, Unseen]] = []

    def marked(self, nodes: tuple[Any, ...]) -> tuple[Any, ...]:
        nodes = self._visit_all(nodes)
        for node, unseen in self.found:
            message = f"text that {unseen.cause} hides is withheld"
            warning = Diagnostic("warning", node.at.file, node.at.line, message, UNSEEN_HINT)
            self.report.extend([replace(warning, ignored=unseen.cause, overrules=_markup_of(node))])
        return nodes

    def _visit_all(self, nodes: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(map(self._visit, nodes))

    def _visit(self, node: Any) -> Any:
        element, shown, found = next(self.elements), self.shown, len(self.found)
        unseen = self.unseen.get(element)
        new = with_children(node, self._visit_all)
        if isinstance(node, n.Element) and n.HIDDEN in node.conditions:
            del self.found[found:]
            return node
        is_emptied = self.shown == shown and len(self.found) > found
        if not unseen and is_emptied and isinstance(node, n.Styled | n.Span):
            unseen = self.found[-1][1]  # The blank takes the place of its underline too.
        if not unseen or (unseen.is_of_type and isinstance(node, n.Pictured)):
            self.shown += isinstance(node, n.Pictured) or not (children(node) or is_blank(node))
            return new
        if self.shown > shown or is_blank(node):  # Something inside has a style of its own.
            return new
        del self.found[found:]
        if isinstance(node, n.Heading) and self.chapters.get(element) in self.unseen:
            node = replace(node, scope=(*node.scope, n.HIDDEN))
        elif element in self.chapters and node.authored == n.Authored():
            return node  # `h1 { display: none }` is for a theme that repeats the page's title.
        elif isinstance(node, n.Block | n.Member) or not unseen.keeps_room:
            node = withheld(_as_element(node), (n.HIDDEN,))
        else:
            node = n.Span(node.at, (node,), conditions=(n.BLANKED,))
        self.found.append((node, unseen))
        return node


def _markup_of(node: n.Node) -> tuple[tuple[int, str], ...]:
    """Return the classes and attributes that may have hidden it, and so did have an effect."""
    elements = list(find([node], n.Element))
    tags = [as_tag(each.authored, each.at) for each in elements]
    tags += (tag for each in elements for tag in each.authored.within)
    found: dict[tuple[int, str], None] = {}
    for tag in tags:
        for name, value in tag.attributes:
            classes = (f".{each}" for each in value.split()) if name == "class" else ()
            if value:
                found.update(dict.fromkeys((tag.line, each) for each in (name, *classes)))
    return tuple(found)


def _as_element(node: Any) -> n.Element:
    return node if isinstance(node, n.Element) else n.Span(node.at, (node,))
