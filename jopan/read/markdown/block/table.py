"""Pipe tables, with an optional caption line."""

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.dialects import github
from jopan.read.markdown.block.caption import CAPTION, read_caption
from jopan.read.markdown.block.lines import (
    emit,
    interrupts,
    is_inside,
    line_text,
    source_of,
    starts_with,
)
from jopan.read.markdown.block.raw import Align, RawRow, RawTable
from jopan.read.markdown.source import Source
from jopan.read.markdown.verbatim import Stretch, Verbatim

MAX_COLUMNS = 100
_PIPE = regex(r"\||\[\[[^\[\]|$`\\]++\|[^\[\]|$`]++\]\]")  # Or `[[note|text]]`, to pass over.
_RULER = regex(r"\|?+\s*+:?[-–—]++:?\s*+(?:\|\s*+:?[-–—]++:?\s*+)*+\|?\s*")
ALIGN: dict[tuple[bool, bool], Align] = {
    (True, False): "left",
    (True, True): "center",
    (False, True): "right",
}


def pipe_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not is_inside(state, line + 1, end):
        return False
    ruler = line_text(state, line + 1)
    if "|" not in ruler or not _RULER.fullmatch(ruler) or state.is_code_block(line):
        return False
    header = line_text(state, line)
    if "|" not in header:
        return False
    if silent:
        return True
    source = source_of(state)
    table = RawTable(source.at(line), [RawRow(source.at(line), split_cells(header), head=True)])
    line += 2
    while is_inside(state, line, end):
        text = line_text(state, line)
        cells = split_cells(text)
        if text[0] != "|" and (
            len(cells) < 2 or CAPTION.match(text) or interrupts(state, line, end, "blockquote")
        ):
            break
        table.rows.append(RawRow(source.at(line), cells))
        line += 1
    _align(table, split_cells(ruler), source)
    if len(table.rows) > 1 and not any(table.rows[0].cells):
        del table.rows[0]  # An empty header is the only way to type a table without one.
    emit(state, table, read_caption(state, table, line, end))
    return True


def bare_rows(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """In a file that has shown itself to be Jekyll's, a table needs no header or ruler."""
    source = source_of(state)
    if not source.math_is_inline:
        return False
    table, stop = RawTable(source.at(line)), line
    while is_inside(state, stop, end) and starts_with(state, stop, "|"):
        if len(cells := split_cells(line_text(state, stop))) < 2:
            break
        table.rows.append(RawRow(source.at(stop), cells))
        stop += 1
    if not table.rows:
        return False
    _align(table, [], source)
    emit(state, table, read_caption(state, table, stop, end))
    return True


def split_cells(text: str) -> list[str]:
    """Split a row at the pipes that are not escaped and not in code or math."""
    cells: list[list[str]] = [[]]
    pos = 0
    text = text.strip()
    for found in Verbatim(text).outside(_PIPE):
        if not isinstance(found, Stretch):
            if found[0] != "|":
                continue
            cells[-1].append(text[pos : found.start()])
            cells.append([])
            pos = found.end()
        elif found.kind == "code":
            code = github.unescape_cell_code(text[found.start : found.end])
            cells[-1] += [text[pos : found.start], code]
            pos = found.end
        elif found.kind == "math" and _is_two_prices(found.content):
            left, right = text[pos : found.end].rsplit("|", 1)
            cells[-1].append(left)
            cells.append([right])
            pos = found.end
    cells[-1].append(text[pos:])
    joined = ["".join(parts).strip() for parts in cells]
    first = 1 if text.startswith("|") else 0
    return joined[first:] if joined[-1] else joined[first:-1]


def _is_two_prices(tex: str) -> bool:
    """Whether dollars in neighbouring cells, as in `|5$|6$|` or `| 원($) | 값($) |`, paired up."""
    if tex.count("|") != 1 or "\\" in tex:
        return False
    left, right = (side.strip() for side in tex.split("|"))
    return not left or not right or left.startswith(")")


def _align(table: RawTable, ruler: list[str], source: Source) -> None:
    """Give every row the same number of cells, and every column its alignment."""
    header = len(table.rows[0].cells)
    width = max(len(row.cells) for row in table.rows)
    if width > MAX_COLUMNS:
        message = f"this table has more than {MAX_COLUMNS} columns"
        source.report.error_at(table.at, message, "split it")
        return
    for row in table.rows:
        if (count := len(row.cells)) > header:
            message = f"this row has {count} cells, but the header has {header}"
            source.report.warning_at(row.at, message, r"type \| for a bar inside a cell")
        row.cells.extend("" for _ in range(count, width))
    for column, part in enumerate(ruler):
        if align := ALIGN.get((part.startswith(":"), part.endswith(":"))):
            table.aligns[column] = align
