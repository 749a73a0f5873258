"""Figures, pictures and tables."""

import csv
import re
from collections.abc import Sequence

from msgspec.structs import replace

from jopan.model.nodes import (
    Address,
    Block,
    Blocks,
    Cell,
    Figure,
    Group,
    Inlines,
    Link,
    List,
    Paragraph,
    Row,
    Table,
    Text,
)
from jopan.read.markdown import lowering
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.conditions import conditions_of, withheld
from jopan.read.markdown.inline.image import picture_address
from jopan.read.markdown.one_line import as_inlines
from jopan.read.myst import vocabulary
from jopan.read.myst.directive import Directive

_DELIMITERS = {"tab": "\t", "space": " "}


def image(it: Directive) -> Blocks:
    return (_picture(it, it.typed), *it.blocks())


def _picture(it: Directive, typed: Attributes) -> Figure:
    # A path that starts with a slash starts from Sphinx's folder, which need not be the root.
    address = picture_address(it.argument, it.at.file, anywhere=it.argument.startswith("/"))
    return lowering.figure(it.at, typed, (), address, "")


def figure(it: Directive) -> Blocks:
    if it.name == "figure-md":  # Its argument is its label.
        it.typed = replace(it.typed, anchor=vocabulary.label(it.argument) or it.typed.anchor)
    elif it.argument.startswith("#"):
        it.ignore(
            "jopan does not embed a cell's output in a {figure}, so only its caption is shown"
        )
    elif it.argument:
        return captioned(it, (_picture(it, replace(it.typed, anchor="")),), it.blocks())
    blocks = it.blocks()
    count = next((n for n, block in enumerate(blocks) if _is_prose(block)), len(blocks))
    return captioned(it, blocks[:count], blocks[count:])


def captioned(it: Directive, parts: Blocks, below: Blocks) -> Blocks:
    """The first paragraph below is the caption, and the rest is the legend."""
    caption: Inlines = ()
    if below and _is_prose(below[0]):
        caption, below = as_inlines(below[:1]), below[1:]
    anchor = it.numbering_label("fig") if caption else it.typed.anchor
    if len(parts) == 1 and isinstance(only := parts[0], Figure):
        figure: Block = _only_part(it, only, caption, anchor)
    else:
        figure = Group(it.at, "figure", caption, parts, it.typed.has("column-page"), anchor=anchor)
    conditions = conditions_of(it.at, it.typed)
    return tuple(withheld(block, conditions) for block in (figure, *below))


def _is_prose(block: Block) -> bool:
    """A caption that starts with "(a)" has been read as a list."""
    return isinstance(block, Paragraph) or (isinstance(block, List) and bool(block.items[0].marker))


def _only_part(it: Directive, part: Figure, caption: Inlines, anchor: str) -> Figure:
    """What `![…]` has in its brackets is only alternative text here."""
    own = lowering.image(it.at, it.typed, part.caption, part.address, part.width)
    described = part if part.alt or part.description else own
    return replace(
        part,
        caption=caption or part.caption,
        anchor=anchor or part.anchor,
        alt=described.alt,
        description=described.description,
        width=own.width,
        height=part.height or own.height,
        wide=part.wide or own.wide,
    )


def frame(it: Directive) -> Blocks:
    """An embedded page or video becomes a link."""
    url = it.argument
    if it.name == "youtube" and "/" not in url:
        url = f"https://youtu.be/{url}"
    it.typed.acted_on("width", "height", "align", "title")
    link = Link(it.at, (Text(it.at, url),), Address(url, it.at.file))
    return (it.labelled(Paragraph(it.at, (link,))), *it.blocks())


def table(it: Directive) -> Blocks:
    blocks = it.blocks()
    if len(blocks) == 1 and isinstance(only := blocks[0], Table) and not only.source:
        return (withheld(_table(it, only.rows, only.caption), only.conditions),)
    return (it.labelled(Group(it.at, "table", it.title, blocks, anchor=it.numbering_label("tbl"))),)


def list_table(it: Directive) -> Blocks:
    blocks = it.blocks()
    items = [item for block in blocks if isinstance(block, List) for item in block.items]
    held = [*blocks, *(block for item in items for block in item.blocks)]
    if not all(isinstance(block, List) and not block.conditions for block in held):
        hint = 'start each row with "* - " and each further cell with "  - "'
        it.source.report.warning_at(it.at, "this {list-table} is not a list of lists", hint)
        it.typed.acted_on("header-rows")
        return (it.labelled(Group(it.at, "table", it.title, blocks)),)
    rows = []
    for item in items:
        cells = (cell for each in item.blocks if isinstance(each, List) for cell in each.items)
        rows.append(Row(item.at, tuple(Cell(each.at, as_inlines(each.blocks)) for each in cells)))
    return (_table(it, _headed(it, rows)),)


def csv_table(it: Directive) -> Blocks:
    typed = it.typed.get("delim", ",")
    delimiter = _DELIMITERS.get(typed, typed[:1] or ",")
    try:
        header, body = (
            _csv_rows(it, text, delimiter) for text in (it.typed.get("header"), it.body)
        )
    except (csv.Error, ValueError) as error:
        it.source.report.error_at(it.at, f"cannot read this {{csv-table}}: {error}")
        return ()
    return (_table(it, [*(replace(row, head=True) for row in header), *_headed(it, body)]),)


def _csv_rows(it: Directive, text: str, delimiter: str) -> list[Row]:
    lines = csv.reader(text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True)
    cells = (tuple(Cell(it.at, it.inlines(cell)) for cell in line) for line in lines)
    return [Row(it.at, each) for each in cells if each]


def _headed(it: Directive, rows: list[Row]) -> list[Row]:
    typed = re.match(r"[0-9]{1,4}", it.typed.get("header-rows"))
    count = int(typed[0]) if typed else 0
    return [replace(row, head=number < count) for number, row in enumerate(rows)]


def _table(it: Directive, rows: Sequence[Row], caption: Inlines = ()) -> Table:
    caption = it.title or caption
    if it.typed.pairs.get("widths") == "auto":
        it.typed.acted_on("widths")
    typed = replace(it.typed, anchor=it.numbering_label("tbl")) if caption else it.typed
    return lowering.table(it.at, typed, caption, tuple(rows), "", "")
