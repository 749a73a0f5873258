"""The tables, pictures and text of an HTML output. A program wrote it, so it holds no Markdown."""

import re
from collections.abc import Iterator
from typing import Any

from jopan.base.diagnostics import Position
from jopan.base.sources import printable
from jopan.model import nodes as n
from jopan.read.markdown.around import Styles
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import conditions_of, is_solution_title, withheld
from jopan.read.markdown.tidy import merged

_UNSEEN = {"script", "style", "button", "svg", "head", "noscript", "template", "video", "audio"}
_STYLES = {
    **dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"), n.Strong),
    **{"i": n.Emphasis, "em": n.Emphasis, "sub": n.Subscript, "sup": n.Superscript},
}
_IN_LINE = {"a", "span", "font", "code", "small", "u", "br", "b", "strong", "i", "em", "sub", "sup"}
_SPAN = re.compile(r"[1-9][0-9]?")
_WEB = re.compile(r"https?://")


def html_blocks(html: str, at: Position, styles: Styles) -> n.Blocks:
    if not html.strip():
        return ()
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = etree.fromstring(printable(html).encode(), parser)
    if root is None:
        return ()
    sheets = [style.text or "" for style in root.iter("style")]
    styled_out = _styled_out(root, sheets)
    if not root.xpath("body//*[not(self::style or self::script)]"):
        styles.sheets += sheets  # Such an output is there to style the whole notebook.
    for element in list(root.iter()):
        if element in styled_out or _is_unseen(element, at):
            element.clear(keep_tail=True)
            element.tag = element.tag if element.tag in ("td", "th") else "span"
    return tuple(_blocks(root, at))


def _styled_out(root: Any, sheets: list[str]) -> set[Any]:
    """Return the elements of which a style leaves nothing to see."""
    if not sheets and not root.xpath("//@style|//@color"):
        return set()
    from jopan.read.styles.cascade import unseen_elements
    from jopan.read.styles.sheets import read_rules

    try:
        rules = [rule for sheet in sheets for rule in read_rules(sheet)]
        unseen = unseen_elements(root, rules, [root, *root])
    except RecursionError:  # A style is nested too deeply to tell what it hides.
        return set(root)
    whole = set()
    for element, why in unseen.items():
        inside = list(element.iter())
        if all(each in unseen and not (why.is_of_type and each.tag == "img") for each in inside):
            whole.add(element)
        else:  # Only its own words go.
            element.text = None
            for child in element:
                child.tail = None
    return whole


def _is_unseen(element: Any, at: Position) -> bool:
    if not isinstance(element.tag, str) or element.tag in _UNSEEN:
        return True
    classes = tuple(element.get("class", "").split())
    if any(name.startswith(("colab-df-buttons", "colab-df-quickchart")) for name in classes):
        return True
    return n.HIDDEN in _conditions(element, at)


def _conditions(element: Any, at: Position) -> n.Conditions:
    if element.tag == "details" and is_solution_title(element.xpath("string(summary)")):
        return (n.SOLUTION,)
    given = {key: element.get(key) for key in ("hidden", "style") if key in element.attrib}
    return conditions_of(at, Attributes("", tuple(element.get("class", "").split()), given))


def _blocks(parent: Any, at: Position) -> Iterator[n.Block]:
    run: list[n.Inline] = [n.Text(at, parent.text or "")]
    for child in parent:
        if child.tag in _IN_LINE and not child.xpath(".//table|.//img"):
            run += _inlines(child, at)
        else:
            yield from _paragraph(run, at)
            run = []
            yield from (withheld(block, _conditions(child, at)) for block in _block(child, at))
        run.append(n.Text(at, child.tail or ""))
    yield from _paragraph(run, at)


def _block(element: Any, at: Position) -> Iterator[n.Block]:
    address = n.Address(element.get("src", ""), at.file)
    if element.tag == "table" and not element.xpath(".//table|.//img"):
        yield _table(element, at)
    elif element.tag == "pre":
        if text := "".join(element.itertext()).strip("\n").rstrip():
            yield n.Printout(at, text)
    elif element.tag == "img" and address.text:
        yield n.Figure(at, address, element.get("alt", ""))
    elif element.tag == "iframe" and address.remote:
        yield n.Paragraph(at, (n.Link(at, (n.Text(at, address.remote),), address),))
    elif element.tag in _STYLES:
        yield from _paragraph(_inlines(element, at), at)
    else:
        yield from _blocks(element, at)


def _paragraph(run: list[n.Inline], at: Position) -> Iterator[n.Paragraph]:
    content = merged(run, trim=True)
    if any(not isinstance(node, n.Break) for node in content):
        yield n.Paragraph(at, content)


def _inlines(element: Any, at: Position) -> list[n.Inline]:
    if element.tag == "br":
        return [n.Break(at)]
    content: list[n.Inline] = [n.Text(at, element.text or "")]
    for child in element:
        content += (*_inlines(child, at), n.Text(at, child.tail or ""))
    if conditions := _conditions(element, at):
        content = [n.Span(at, merged(content), conditions=conditions)]
    if element.tag == "a" and _WEB.match(url := element.get("href", "")):
        return [n.Link(at, merged(content), n.Address(url, at.file))]
    style: Any = _STYLES.get(element.tag)
    return [style(at, merged(content))] if style else content


def _table(table: Any, at: Position) -> n.Table:
    def span(cell: Any, key: str) -> int:
        return int(cell.get(key)) if _SPAN.fullmatch(cell.get(key, "")) else 1

    rows: list[n.Row] = []
    for row in table.iter("tr"):
        found = row.xpath("th|td")
        cells = tuple(
            n.Cell(
                at, merged(_inlines(c, at), trim=True), "", span(c, "colspan"), span(c, "rowspan")
            )
            for c in found
        )
        is_first = not rows or rows[-1].head
        is_head = row.getparent().tag == "thead" or all(cell.tag == "th" for cell in found)
        if cells:
            rows.append(withheld(n.Row(at, cells, is_first and is_head), _conditions(row, at)))
    caption = [node for each in table.iter("caption") for node in _inlines(each, at)]
    return n.Table(at, merged(caption, trim=True), tuple(rows))
