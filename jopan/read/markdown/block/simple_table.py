"""Pandoc's simple and multiline tables, whose columns are marked by a ruler of dashes."""

from bisect import bisect_left, bisect_right

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.caption import CAPTION, read_caption
from jopan.read.markdown.block.columns import columns_of
from jopan.read.markdown.block.lines import emit, is_inside, line_text, source_of, starts_with
from jopan.read.markdown.block.raw import Align, RawRow, RawTable
from jopan.read.markdown.block.table import ALIGN, MAX_COLUMNS

_DASHES = regex(r"-{2,}+(?: +-++)*+ *")
_OTHER_BLOCK = regex(r"```|~~~|:::|>|\$\$|##+ ")
_WORD = regex(r"\S+")
_PHRASE = regex(r"\S+(?: \S+)*")
Ruler = list[tuple[int, int]]  # Where each column's dashes start and end.


def simple_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    has_top = starts_with(state, line, "--")
    if not has_top and not (is_inside(state, line + 1, end) and starts_with(state, line + 1, "--")):
        return False
    if state.is_code_block(line if has_top else line + 1) or _OTHER_BLOCK.match(
        line_text(state, line)
    ):
        return False
    ruler_line = _ruler_line(state, line, end) if has_top else line + 1
    ruler = _ruler(state, ruler_line)
    if not 1 < len(ruler) <= MAX_COLUMNS or not is_inside(state, ruler_line + 1, end):
        return False
    body = _body(state, ruler_line + 1, end, has_top)
    heads = range(line + 1 if has_top else line, ruler_line)
    if not body or (not has_top and len(_PHRASE.findall(line_text(state, line))) < 2):
        return False
    source = source_of(state)
    table = RawTable(source.at(line))
    rows = _rows(state, body, is_multiline=has_top)
    for index, lines in enumerate([heads, *rows]):
        if lines:
            pieces = zip(*(_cells(_spaced(state, each), ruler) for each in lines))
            cells = [" ".join(filter(None, piece)) for piece in pieces]
            table.rows.append(RawRow(source.at(lines[0]), cells, head=index == 0))
    table.aligns = _aligns(_spaced(state, (heads or body)[0]), ruler)
    after = body.stop + 1 if _ruler(state, body.stop) else body.stop
    emit(state, table, read_caption(state, table, after, end))
    return True


def _spaced(state: StateBlock, line: int) -> str:
    return (" " * state.sCount[line] + line_text(state, line)).expandtabs(4)


def _ruler(state: StateBlock, line: int) -> Ruler:
    if not _DASHES.fullmatch(line_text(state, line)):
        return []
    return [dashes.span() for dashes in _WORD.finditer(_spaced(state, line))]


def _ruler_line(state: StateBlock, top: int, end: int) -> int:
    """Below an unbroken line of dashes, a header comes first."""
    line = top
    if len(_ruler(state, top)) == 1:
        line += 1
        while is_inside(state, line, end) and not _ruler(state, line):
            line += 1
    return line


def _body(state: StateBlock, first: int, end: int, has_top: bool) -> range:
    """A table that starts with dashes ends with them, and may have blank lines."""
    line = first
    while line < end and not _ruler(state, line):
        if not has_top and (state.isEmpty(line) or CAPTION.match(line_text(state, line))):
            break
        if starts_with(state, line, ":::") or starts_with(state, line, "## "):
            break
        line += 1
    is_closed = line < end and bool(_ruler(state, line))
    return range(first, line if is_closed or not has_top else first)


def _rows(state: StateBlock, body: range, is_multiline: bool) -> list[range]:
    blanks = [line for line in body if state.isEmpty(line)]
    if not (is_multiline and blanks):
        return [range(line, line + 1) for line in body]
    edges = [body.start - 1, *blanks, body.stop]
    return [range(above + 1, below) for above, below in zip(edges, edges[1:])]


def _cells(text: str, ruler: Ruler) -> list[str]:
    """Wide gaps count before places, since few editors show Hangul exactly two columns wide."""
    if len(phrases := _PHRASE.findall(text)) == len(ruler):
        return phrases
    cells: list[list[str]] = [[] for _ in ruler]
    columns, starts = columns_of(text), [start for start, _ in ruler]
    for word in _WORD.finditer(text):
        cells[max(0, bisect_right(starts, columns[word.start()] + 1) - 1)].append(word[0])
    return [" ".join(words) for words in cells]


def _aligns(header: str, ruler: Ruler) -> dict[int, Align]:
    """A column is set as its header stands over its dashes."""
    columns, aligns = columns_of(header), {}
    for index, (start, stop) in enumerate(ruler):
        text = header[bisect_left(columns, start) : bisect_left(columns, stop)]
        left, right = text[:1].strip(), columns_of(text.rstrip())[-1] >= stop - start
        if text.strip() and not (left and right):
            aligns[index] = ALIGN[not right, not left]
    return aligns
