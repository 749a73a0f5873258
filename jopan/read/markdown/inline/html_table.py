"""`<table>`, as pandas and web pages write it. Cells may hold Markdown and math."""

import html
import re
from dataclasses import dataclass, field
from typing import Literal, cast

from jopan.base.diagnostics import Position
from jopan.model.nodes import Around, Cell, Conditions, Inline, Inlines, Row, Span, Text
from jopan.read.dialects import jupyter
from jopan.read.markdown.around import can_be_styled, within
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import withheld
from jopan.read.markdown.inline.html import TAG, watched_attributes
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.inline.table_caption import add_table
from jopan.read.markdown.inline.withholding import LOOSE_TAG, as_around, tag_conditions
from jopan.read.markdown.tidy import merged

_START = re.compile(r"<(?P<name>table)\b[^<>]*+>(?=\s*+<)")
_PARTS = {"caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "th", "td"}
_ALIGN = re.compile(r"\b(left|center|right)\b")
_EXTENT = re.compile(r"[2-9]|[1-9][0-9]")


@dataclass
class _OpenRow:
    at: Position
    head: bool
    conditions: Conditions
    tags: tuple[Around, ...]
    cells: list[Cell] = field(default_factory=list)


def html_table(scanner: Scanner) -> bool:
    start = scanner.match(_START) if scanner.allows_blocks else None
    close = scanner.find("</table>", start.end()) if start else -1
    if not start or close < 0 or 0 <= scanner.find("<table", start.end()) < close:
        return False
    found = LOOSE_TAG.finditer(scanner.text, start.end(), close)  # As in Excel's <td x:num>.
    tags = [tag for tag in found if tag["name"] in _PARTS]
    if not tags or scanner.text[start.end() : tags[0].start()].strip():
        return False
    is_data = jupyter.is_dataframe(start[0])
    if not is_data:  # pandas' own attributes are nothing that the author could remove.
        for tag in filter(None, (scanner.match(TAG), *tags)):
            if tag["name"] not in ("th", "td"):
                watched_attributes(scanner, tag)
    caption: Inlines | None = None
    rows: list[_OpenRow] = []
    in_head = False
    of_rows: Conditions = ()  # Of the <thead>, <tbody> or <tfoot> around them.
    part: tuple[Around, ...] = ()  # That tag itself.
    for tag, end in zip(tags, [*(tag.start() for tag in tags[1:]), close]):
        name, at = tag["slash"] + tag["name"], scanner.position(tag.start())
        content: list[Inline]
        if is_data:
            content = [Text(at, html.unescape(scanner.text[tag.end() : end]))]
        else:
            content = scanner.read(tag.end(), end)
        is_cell = name in ("th", "td")
        conditions = tag_conditions(scanner, tag)
        around = as_around(scanner, tag)
        own = (around,) if can_be_styled(around) else ()
        if name in ("thead", "tbody", "tfoot"):
            of_rows, part = conditions, own
        if conditions and not is_cell:
            content = (
                [Span(at, merged(content), conditions=conditions)]
                if merged(content, trim=True)
                else []
            )
        if name == "caption" and caption is None:
            caption = merged(content, trim=True)
            caption = (within(Span(at, caption), own),) if own else caption
            continue
        if name in ("thead", "/thead", "tbody"):
            in_head = name == "thead"
        has_text = any(not isinstance(node, Text) or node.text.strip() for node in content)
        if name == "tr" or (not rows and (is_cell or has_text)):
            head = in_head or not rows or rows[-1].head  # Until a <td> says otherwise.
            if name == "tr":
                rows.append(_OpenRow(at, head, of_rows + conditions, part + own))
            else:
                rows.append(_OpenRow(at, head, of_rows, part))
        if is_cell or has_text:  # Text between cells gets a cell of its own.
            given = watched_attributes(scanner, tag) if is_cell else Attributes()
            given.acted_on("halign", "valign")  # pandas writes them, and the theme decides.
            cell = _cell(at, merged(content, trim=True), given)
            rows[-1].cells.append(withheld(within(cell, own), conditions))
        if name == "td" and not in_head:
            rows[-1].head = False
    closed = tuple(
        within(Row(row.at, tuple(row.cells), row.head, conditions=row.conditions), row.tags)
        for row in rows
    )
    add_table(scanner, caption or (), closed, close + len("</table>"))
    scanner.nodes[-1] = within(scanner.nodes[-1], (as_around(scanner, start),))
    return True


def _cell(at: Position, content: Inlines, given: Attributes) -> Cell:
    def extent(key: str) -> int:
        return int(given.get(key)) if _EXTENT.fullmatch(given.get(key)) else 1

    style = given.pairs.get("style", "")
    if "text-align" in style and style.count(":") == 1:
        given.acted_on("style")
    found = _ALIGN.search(given.get("align") or style.partition("text-align")[2])
    align = cast(Literal["left", "center", "right"], found[1]) if found else ""
    return Cell(at, content, align, extent("colspan"), extent("rowspan"))
