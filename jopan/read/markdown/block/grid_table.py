"""Pandoc's grid tables, drawn with `+`, `-` and `|`. A cell may span rows and columns."""

from dataclasses import dataclass, field

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.caption import read_caption
from jopan.read.markdown.block.columns import columns_of
from jopan.read.markdown.block.lines import emit, is_inside, line_text, source_of, starts_with
from jopan.read.markdown.block.raw import RawRow, RawTable
from jopan.read.markdown.block.table import ALIGN, MAX_COLUMNS, split_cells

_BORDER = regex(r"\+(?::?[-=]++:?\+)++\s*")
_RULE = regex(r":?[-=][-=+:]*")
_CROSSING = regex(r"\+:?[-=]{2,}+:?\+")
_BULLET = regex(r"[-*+] ")
_NUMBERED = regex(r"\d+[.)] ")


@dataclass
class _Cell:
    row: int
    colspan: int
    rowspan: int = 1
    lines: list[str] = field(default_factory=list)


def grid_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not starts_with(state, line, "+") or not _BORDER.fullmatch(line_text(state, line)):
        return False
    stop = line + 1
    while is_inside(state, stop, end) and line_text(state, stop)[0] in "+|":
        stop += 1
    texts = [line_text(state, each).rstrip() for each in range(line, stop)]
    borders = [text for text in texts if _BORDER.fullmatch(text)]
    edges = sorted({column for text in borders for column, c in enumerate(text) if c == "+"})
    if len(borders) == len(texts) or len(edges) > MAX_COLUMNS + 1 or state.is_code_block(line):
        return False
    source = source_of(state)
    table = RawTable(source.at(line))
    cells, starts = _cells(texts, edges)
    ruler = next(
        (index for index, text in enumerate(texts[1:], 1) if "+=" in text.replace(":", "")), 0
    )
    table.rows = [RawRow(source.at(line + start), [], start < ruler) for start in starts]
    for cell in cells:
        row = table.rows[cell.row].cells
        table.extents[cell.row, len(row)] = cell.colspan, cell.rowspan
        row.append(_joined(cell.lines))
    for column, part in enumerate(texts[ruler].strip("+").split("+")):
        if align := ALIGN.get((part.startswith(":"), part.endswith(":"))):
            table.aligns[column] = align
    emit(state, table, read_caption(state, table, stop, end))
    return True


def _cells(texts: list[str], edges: list[int]) -> tuple[list[_Cell], list[int]]:
    """Return the cells in reading order, and the first line of each row."""
    cells: list[_Cell] = []
    starts: list[int] = []
    growing: dict[int, _Cell] = {}  # By their first column.
    after_border = True
    for index, text in enumerate(texts):
        if _BORDER.fullmatch(text):
            growing, after_border = {}, True
            continue
        is_border = bool(_CROSSING.search(text))  # Under some cells only.
        if after_border and not is_border:
            starts.append(index)
            for cell in growing.values():
                cell.rowspan += 1
        after_border = is_border
        for column, span, piece in _pieces(text, edges, is_border):
            if is_border and _RULE.fullmatch(piece):
                for covered in range(column, column + span):
                    growing.pop(covered, None)
                continue
            if column not in growing:
                starts = starts or [index]
                cells.append(growing.setdefault(column, _Cell(len(starts) - 1, span)))
            growing[column].lines.append(piece)
    return cells, starts


def _pieces(text: str, edges: list[int], is_border: bool) -> list[tuple[int, int, str]]:
    """Cut a line into (first column, columns, text). Bars need not line up if all are there."""
    count = len(edges) - 1
    if not is_border and len(pieces := split_cells(text)) == count:
        return [(column, 1, piece) for column, piece in enumerate(pieces)]
    offsets = {column: offset for offset, column in enumerate(columns_of(text)[:-1])}
    inner = ((column, offsets.get(edge, -1)) for column, edge in enumerate(edges[1:-1], 1))
    cuts = [(column, at) for column, at in inner if 0 < at < len(text) - 1 and text[at] in "|+"]
    cuts = [(0, 0), *cuts, (count, len(text) - 1 if text[-1] in "|+" else len(text))]
    return [
        (a, b - a, text[left + 1 : right].strip()) for (a, left), (b, right) in zip(cuts, cuts[1:])
    ]


def _joined(lines: list[str]) -> str:
    """A cell holds no blocks, so each paragraph and item of one starts a line."""
    text, after_blank = [], False
    for line in lines:
        if line:
            breaks = after_blank or _BULLET.match(line) or _NUMBERED.match(line)
            text += ["<br>" if breaks else " ", f"• {line[2:]}" if _BULLET.match(line) else line]
            if line.endswith("\\"):
                text[-1] = f"{text[-1][:-1]}<br>"
        after_blank = not line
    return "".join(text[1:])
