"""Paragraphs, and the headings that are paragraphs with an underline."""

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.held_lines import continues_inline_math, last_held_line
from jopan.read.markdown.block.lines import interrupts, is_inside, line_text, starts_with
from jopan.read.markdown.inline.html import WRAPPER_TAG
from jopan.read.markdown.inline.table_caption import CAPTION, TABLE_ENDS
from jopan.read.markdown.pending import FENCE

_CODE_INDENT = 4
_PLAIN = regex(r"(?:[가-힣](?![.)])|\$|@).*+\n\n(?![:\s])")
_UNDERLINE = regex(r"(?:=+|-+)[ \t]*")


def paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    outer, state.parentType = state.parentType, "paragraph"
    stop, is_heading = _find_end(state, start, end)
    state.parentType = outer

    if is_heading:
        name, tag = "heading", "h1" if starts_with(state, stop, "=") else "h2"
        state.line = stop + 1
    else:
        name, tag = "paragraph", "p"
        state.line = stop
    text = state.getLines(start, stop, state.blkIndent, False)
    state.push(f"{name}_open", tag, 1).map = [start, state.line]
    state.push("inline", "", 0).content = text.strip(" \t")
    state.push(f"{name}_close", tag, -1)
    return True


def plain_paragraph(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Spare most paragraphs the other rules: one line that starts with a word, and is no term."""
    found = _PLAIN.match(state.src, state.bMarks[line] + state.tShift[line])
    is_plain = found and not state.is_code_block(line)
    return bool(is_plain) and paragraph(state, line, end, silent)


def _find_end(state: StateBlock, start: int, end: int) -> tuple[int, bool]:
    """Return the first line after the text, and whether that line underlines it."""
    line = last_held_line(state, start, end) + 1
    if starts_with(state, start, "<!--") and line_text(state, line - 1).endswith("-->"):
        return line, False  # A comment on lines of its own is a block by itself.
    while line < end and not state.isEmpty(line):
        if _underlines(state, line):
            return line, True
        if _starts_block(state, line, end):
            break
        line = last_held_line(state, line, end) + 1
    if line_text(state, line - 1).rstrip().endswith(TABLE_ENDS):
        below = state.skipEmptyLines(line)
        if is_inside(state, below, end) and CAPTION.match(line_text(state, below)):
            return below + 1, False
    return line, False


def _underlines(state: StateBlock, line: int) -> bool:
    """Whether this is `===` or `---` under text. Under an equation, image or tag, it is a rule."""
    indent = state.sCount[line] - state.blkIndent
    if not 0 <= indent < _CODE_INDENT or not _UNDERLINE.fullmatch(line_text(state, line)):
        return False
    above = line_text(state, line - 1).rstrip()
    is_block = above.endswith(("$$", r"\]")) or above.startswith(("![", "$$", r"\end{"))
    return not (is_block or WRAPPER_TAG.match(above))


def _starts_block(state: StateBlock, line: int, end: int) -> bool:
    indent = state.sCount[line] - state.blkIndent
    if indent >= _CODE_INDENT:
        return starts_with(state, line, FENCE)
    if state.sCount[line] < 0:  # markdown-it's mark for a line that goes on with a quotation.
        return False
    if not interrupts(state, line, end, "paragraph"):
        return False
    return indent < 0 or not continues_inline_math(state, line)
