"""A term on one line, then its `: definitions`.

The ready-made rule also takes `~ 3장` for a definition, and a table's caption for one.
"""

import re

from markdown_it.rules_block import StateBlock

from jopan.base.patterns import regex
from jopan.read.markdown.block.lines import is_inside, line_text, read_hanging
from jopan.read.markdown.inline.table_caption import TABLE_ENDS

_MARKER = regex(r":[ \t]+(?=\S)(?!.*\{#tbl)")


def definitions(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if silent:  # The next definition of a term ends the one before it.
        is_outside = state.ddIndent >= 0 and state.sCount[line] < state.blkIndent
        return is_outside and bool(_MARKER.match(line_text(state, line)))
    first = line + 2 if state.isEmpty(line + 1) else line + 1
    if not (marker := _marker(state, first, end)) or line_text(state, line).endswith(TABLE_ENDS):
        return False
    if state.tokens and state.tokens[-1].type == "dl_close":
        state.tokens.pop()  # Go on with the list above.
        state.level += 1
    else:
        state.push("dl_open", "dl", 1).map = [line, line]
    state.push("dt_open", "dt", 1).map = [line, line]
    state.push("inline", "", 0).content = line_text(state, line)
    state.push("dt_close", "dt", -1)
    state.line = first
    while marker:
        _definition(state, state.line, end, marker.end())
        marker = _marker(state, state.line, end)
    state.push("dl_close", "dl", -1)
    return True


def _marker(state: StateBlock, line: int, end: int) -> re.Match[str] | None:
    if not is_inside(state, line, end) or state.is_code_block(line):
        return None
    return _MARKER.match(line_text(state, line))


def _definition(state: StateBlock, line: int, end: int, width: int) -> None:
    state.push("dd_open", "dd", 1).map = [line, line]
    first = len(state.tokens)
    indent, outer = min(width, 4), state.ddIndent
    state.ddIndent = state.sCount[line] + indent
    read_hanging(state, line, end, width, indent)
    state.ddIndent = outer
    if state.tight and state.tokens[first].type == "paragraph_open":
        state.tokens[first].hidden = True  # markdown-it's mark for a tight paragraph.
    state.push("dd_close", "dd", -1)
