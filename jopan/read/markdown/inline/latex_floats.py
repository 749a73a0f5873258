"""A plain `tabular`, and the `table` and `figure` environments around one table or picture."""

import re
from typing import Literal

from jopan.base.patterns import regex
from jopan.model.nodes import Around, Cell, Inlines, Row
from jopan.read.dialects.latex import GROUP, without_comments
from jopan.read.markdown.around import within
from jopan.read.markdown.attributes import Attributes
from jopan.read.markdown.inline.image import add_image
from jopan.read.markdown.inline.scanner import Scanner
from jopan.read.markdown.inline.table_caption import add_table
from jopan.read.markdown.inline.tex_colors import row_color
from jopan.read.markdown.tidy import merged
from jopan.read.markdown.verbatim import Stretch, Verbatim

Align = Literal["", "left", "center", "right"]

_BEGIN = regex(r"\\begin\{(table\*?|figure\*?|tabular|longtable)\}|\\includegraphics")
_PLACEMENT = r"(?:\[[!a-zH]*+\])?"
_PART = regex(
    rf"\s*+(?:\\(?:begin|end)\{{(?:table|figure|center)\*?\}}{_PLACEMENT}|%.*"
    r"|\\(?:centering|small|footnotesize)\b|\\label\{(?P<label>[^{}\s]++)\}"
    rf"|\\caption(?P<caption>{GROUP})"
    rf"|\\begin\{{(?P<rows>tabular|longtable)\}}{_PLACEMENT}(?P<columns>{GROUP})"
    r"|\\includegraphics(?:\[(?P<options>[^\[\]]*+)\])?\{(?P<picture>[^{}]++)\})"
)
_WIDTH = regex(r"width *= *(?:(\d*\.?\d*) *\\(?:text|line|column)width|([\d.]+[a-z]{2}))")
_RULES = regex(
    r"(?:\s++|\\(?:hline|toprule|midrule|bottomrule|addlinespace|endhead)\b|%.*"
    r"|\\(?:cline|cmidrule)(?:\(\w*\))?\{[\d-]*\})*+"
)
_SEPARATOR = regex(r"(?<!\\)&|\\\\(?:\[[\w. -]*\])?|(?<![\\\d])%.*")
_SPANNING = regex(rf"\\multicolumn\{{([1-9]\d?)\}}({GROUP})(?=\{{)")
_ALIGNS: dict[str, Align] = {"l": "left", "c": "center", "r": "right", "p": "left", "X": "left"}


def tex_float(scanner: Scanner) -> bool:
    begin = scanner.match(_BEGIN) if scanner.allows_blocks else None
    if not begin:
        return False
    closer = rf"\end{{{begin[1]}}}"
    close = scanner.find(closer, scanner.pos) if begin[1] else scanner.pos
    pos, stop = scanner.pos, close + len(closer) if begin[1] else scanner.pos + 1
    if close < 0 or 0 <= scanner.find(begin[0], pos + 1) < close:
        return False
    parts: dict[str, re.Match[str]] = {}
    while pos < stop:
        part = scanner.match(_PART, pos)
        kind = "body" if part and (part["rows"] or part["picture"]) else part and part.lastgroup
        if not part or kind in parts:
            return False
        if kind:
            parts[kind] = part
        pos = part.end()
        if part["rows"]:
            ending = rf"\end{{{part['rows']}}}"
            if (close := scanner.find(ending, pos)) < 0:
                return False
            rows_end, pos = close, close + len(ending)
    if not (body := parts.get("body")):
        return False
    anchor = parts["label"]["label"] if "label" in parts else ""
    first, last = parts["caption"].span("caption") if "caption" in parts else (0, 0)
    caption = scanner.read(first + 1, last - 1) if last else []
    if body["rows"]:
        rows = _rows(scanner, body.end(), rows_end, _aligns(body["columns"]))
        return add_table(scanner, merged(caption), rows, pos, anchor)
    width = _width(body["options"] or "")
    return add_image(
        scanner, body["picture"], Attributes(anchor), pos, caption=caption, width=width
    )


def _width(options: str) -> str:
    found = _WIDTH.search(options)
    if not found or found[2]:
        return found[2] if found else ""
    return f"{100 * float(found[1].rstrip('.') or 1):g}%"


def _aligns(columns: str) -> list[Align]:
    letters = re.sub(GROUP, "", columns[1:-1])
    return [_ALIGNS.get(letter, "") for letter in letters if letter.isalpha()]


def _rows(scanner: Scanner, start: int, end: int, aligns: list[Align]) -> tuple[Row, ...]:
    """The first row is a header if a rule is under it."""
    rows: list[Row] = []
    cells: list[Cell] = []
    tags: tuple[Around, ...] = ()
    column, pos = 0, start
    for first, last, separator in [*_separators(scanner.text[start:end]), (end - start, 0, "")]:
        rules = _RULES.match(scanner.text, pos, start + first)
        assert rules
        if len(rows) == 1 and not cells and "\\" in without_comments(rules[0]):
            is_last = not separator and rules.end() == end
            rows[0] = Row(rows[0].at, rows[0].cells, head=not is_last)
        if separator or cells or rules.end() < end:
            align = aligns[column] if column < len(aligns) else ""
            text_start = rules.end()
            if not cells:
                tags, text_start = row_color(scanner, text_start)
            cells.append(within(_cell(scanner, text_start, start + first, align), tags))
            column += cells[-1].colspan
        if cells and separator != "&":
            rows.append(Row(cells[0].at, tuple(cells)))
            cells, column = [], 0
        pos = start + last
    return tuple(rows)


def _separators(text: str) -> list[tuple[int, int, str]]:
    """Find each `&` and `\\\\` outside math and comments."""
    verbatim, found, pos = Verbatim(text), [], 0
    for mark in re.finditer(rf"{_SEPARATOR.pattern}|\\[$(]|\$", text):
        if mark.start() < pos or mark[0][0] == "%":
            continue
        if mark[0] == "&" or mark[0].startswith("\\\\"):
            found.append((mark.start(), mark.end(), mark[0]))
        elif isinstance(stretch := verbatim.at(mark.start()), Stretch):
            pos = stretch.end
    return found


def _cell(scanner: Scanner, start: int, end: int, align: Align) -> Cell:
    at, span = scanner.position(start), 1
    spanning = _SPANNING.match(scanner.text, start, end)
    if spanning and 0 < (close := scanner.closing_brace(spanning.end())) < end:
        span, align = int(spanning[1]), (_aligns(spanning[2]) or [align])[0]
        inside = scanner.read(spanning.end() + 1, close) + scanner.read(close + 1, end)
    else:
        inside = scanner.read(start, end)
    content: Inlines = merged(inside, trim=True)
    return Cell(at, content, align, span)
