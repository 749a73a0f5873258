"""Pandoc's line blocks: lines that start with `| ` keep their breaks and their indentation."""

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.lines import emit, is_inside, line_text, source_of, starts_with
from jopan.read.markdown.block.raw import RawLine, RawLines

_LINE = regex(r"\|(?:(\s+)|$)")
_DEEPEST = 8  # Further levels would leave a phone no room.


def line_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not _is_line(state, line) or state.is_code_block(line):
        return False
    if silent:  # One line alone may be the `| x` of a wrapped formula.
        return is_inside(state, line + 1, end) and _is_line(state, line + 1)
    source = source_of(state)
    lines: list[RawLine] = []
    widths: list[int] = []  # Of the indentations that are open.
    while is_inside(state, line, end) and _is_line(state, line):
        first, text = line, line_text(state, line)[1:].expandtabs(4)
        width = len(text) - len(text.lstrip())
        if text.strip():
            while widths and widths[-1] >= width:
                widths.pop()
            widths.append(width)
        line += 1
        while is_inside(state, line, end) and state.sCount[line] > state.sCount[first]:
            text += f"\n{line_text(state, line)}"
            line += 1
        lines.append(RawLine(source.at(first), min(len(widths[1:]), _DEEPEST), text.strip()))
    emit(state, RawLines(lines), line)
    return True


def _is_line(state: StateBlock, line: int) -> bool:
    """One that also ends in a bar is a row of a table that lacks its ruler."""
    if not starts_with(state, line, "|"):
        return False
    text = line_text(state, line).rstrip()
    return bool(_LINE.match(text)) and not text.endswith(" |")
